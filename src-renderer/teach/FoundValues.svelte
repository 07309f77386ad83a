<!-- What the examples find, row by row. Typing over a value gives a further example. -->
<script lang="ts">
  import { count, plural } from '../words.ts';
  import type { Found, Lesson, Outcome } from './lesson.svelte.ts';

  interface Props {
    lesson: Lesson;
    outcome: Outcome;
    /** Its dataset has several rows a page. */
    numbered: boolean;
    chosen: Found | undefined;
    onchoose: (found: Found) => void;
  }

  const { lesson, outcome, numbered, chosen, onchoose }: Props = $props();
  const LISTED = 200;
  let onlyEmpty = $state(false);
  const empty = $derived(outcome.rows - outcome.filled);
  const listed = $derived(
    outcome.values.filter(({ text, isExample }) => !onlyEmpty || text === null || isExample).slice(0, LISTED),
  );
  const textOf = ({ text }: Found): string => text?.replaceAll('\n', ' ') ?? '';

  async function give(found: Found, field: HTMLInputElement): Promise<void> {
    if (field.value === textOf(found)) return;
    const row = numbered && lesson.list === undefined ? found.row : undefined;
    if (!(await lesson.add({ page: found.page, value: field.value, row }))) field.value = textOf(found);
  }
</script>

<div class="row">
  <p class="grow" role="status">
    <strong>{count(outcome.filled)} of {plural(outcome.rows, 'row')}</strong>
    <span class="soft">on {plural(outcome.pages, 'page')}</span>
  </p>
  {#if empty > 0 || onlyEmpty}<label class="check small">
      <input type="checkbox" bind:checked={onlyEmpty} />Only the {count(empty)} empty
    </label>{/if}
</div>
<ul class="boxed" aria-label="Values found" aria-busy={lesson.busy}>
  {#each listed as found (`${found.content} ${found.row}`)}
    {const place = $derived(`${found.subject || found.page}${numbered ? `, row ${found.row}` : ''}`)}
    <li class={['row', { chosen: found.content === chosen?.content && found.row === chosen.row }]}>
      <span class="clip soft small place" title={found.page}>{place}</span>
      <input
        class={['grow', { example: found.isExample }]}
        aria-label={place}
        placeholder="Nothing found"
        value={textOf(found)}
        onfocus={() => onchoose(found)}
        onchange={({ currentTarget }) => give(found, currentTarget)}
        onkeydown={(event) => event.key === 'Enter' && (event.preventDefault(), event.currentTarget.blur())}
      />
    </li>
  {/each}
</ul>

<style>
  ul {
    flex: 1;
    min-height: 80px;
  }
  li {
    padding: 0 0 0 10px;
    border-bottom: 1px solid var(--line);
  }
  .chosen {
    background: var(--accent-wash);
  }
  .place {
    flex: 0 0 38%;
  }
  ul li input.grow {
    border-color: transparent;
    border-radius: 0;
    background: none;
    text-overflow: ellipsis;
  }
  .example {
    color: var(--accent);
    font-weight: 600;
  }
</style>
