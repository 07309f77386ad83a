<!-- Teaches a column by example. It shows the result on the page's siblings before anything is kept. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { useProject } from '../state/app.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import PageFrame from '../ui/PageFrame.svelte';
  import FoundValues from './FoundValues.svelte';
  import { Lesson, type Found, type Start } from './lesson.svelte.ts';

  const { start, onclose }: { start: Start; onclose: () => void } = $props();
  const { app, project } = useProject();
  const lesson = untrack(() => new Lesson(app, project, start));
  const { outcome, pointed } = $derived(lesson);
  let typed = $state('');
  let keeping = $state(false);
  let choice = $state.raw<Found>();

  const chosen = $derived(
    outcome?.values.find(({ content, row, isExample }) =>
      choice ? content === choice.content && row === choice.row : content === start.content && isExample,
    ),
  );
  const shown = $derived(choice ?? start);
  const preview = project.query('page', () => ({
    content: shown.content,
    found: chosen?.path && chosen.text ? [{ path: chosen.path, text: chosen.text }] : [],
  }));
  const home = $derived(project.overview.datasets.find(({ id }) => id === outcome?.dataset));
  const replaced = $derived(
    home?.columns.find(
      ({ name, hidden, taught }) => !hidden && !taught && name.toLowerCase() === lesson.name.trim().toLowerCase(),
    ),
  );
  const addresses = $derived(
    [
      ['Its link', pointed?.link],
      ["Its picture's address", pointed?.image],
    ].filter(([, value]) => value && !lesson.examples.some((one) => one.value === value)),
  );

  async function addTyped(): Promise<void> {
    if (typed.trim() !== '' && (await lesson.add({ page: shown.page, value: typed }))) typed = '';
  }

  async function onsubmit(): Promise<void> {
    if (typed.trim() !== '') return addTyped();
    if (keeping || lesson.name.trim() === '') return;
    const close = onclose;
    keeping = true;
    if (await lesson.keep()) close();
    keeping = false;
  }
</script>

<Modal
  title={start.exists ? `Teach "${start.column}" by example` : 'Add a column by example'}
  full
  {onclose}
  {onsubmit}
>
  <div class="split">
    <div class="stack lesson">
      <div class="fields">
        {#if !start.exists}
          <label for="taught-name">Name</label>
          <input id="taught-name" placeholder="What the column is called" bind:value={lesson.name} />
        {/if}
        <label for="taught-value">Example</label>
        <input id="taught-value" placeholder="Type a value of this page, or select it there" bind:value={typed} />
      </div>
      {#if lesson.examples.length > 0}
        <div class="row examples small">
          {#each lesson.examples as example (example)}
            <span class="row chip">
              <span class="clip" title={example.page}>{example.value || '(no value)'}</span>
              <button
                type="button"
                class="link"
                aria-label="Take back the example {example.value}"
                onclick={() => lesson.remove(example)}
              >
                <X />
              </button>
            </span>
          {/each}
          {#each addresses as [label, value = ''] (label)}
            <button type="button" class="link" title={value} onclick={() => lesson.useAddress(value)}>
              {label} instead
            </button>
          {/each}
        </div>
      {/if}
      {#if lesson.error}<p class="alert wrap" role="alert">{lesson.error}</p>{/if}
      {#if outcome}
        <FoundValues
          {lesson}
          {outcome}
          numbered={home?.child ?? lesson.list !== undefined}
          {chosen}
          onchoose={(found) => (choice = found)}
        />
      {:else}
        <p class="boxed soft hint">
          {lesson.busy
            ? 'Finding it on the other pages…'
            : 'One example is often enough. It may be part of a text, hidden text, a link, or part of the address of the page.'}
        </p>
      {/if}
      {#if !start.exists}
        <div class="row">
          <label class="check small list">
            <input
              type="checkbox"
              onchange={({ currentTarget }) => (
                (lesson.list = currentTarget.checked ? 'List' : undefined),
                lesson.retry()
              )}
            />
            Pages have several: give each a row in a new dataset
          </label>
          {#if lesson.list !== undefined}<input
              class="grow"
              aria-label="Name of the dataset"
              bind:value={lesson.list}
            />{/if}
        </div>
      {/if}
    </div>
    <figure>
      <figcaption class="clip soft small">{shown.page}</figcaption>
      <PageFrame
        title="The page of the example"
        preview={preview.value}
        error={preview.error}
        eager
        onpick={(click) => lesson.point(click)}
      />
    </figure>
  </div>
  {#snippet buttons()}
    <p class="grow soft small">
      {#if replaced}It takes the place of the column "{replaced.name}", which is hidden.
      {:else if home}It goes in "{home.name}", for later pages too.{/if}
      {#if outcome}Correct a wrong value to give a further example.{/if}
    </p>
    <button type="button" onclick={onclose}>Cancel</button>
    {#if start.onlyCell}
      <button type="button" onclick={() => (start.onlyCell?.(), onclose())}>Only this cell</button>
    {/if}
    <button
      class="primary"
      type="submit"
      disabled={keeping || (typed.trim() === '' && (!outcome || lesson.name.trim() === ''))}
    >
      {typed.trim() !== '' ? 'Find it' : start.exists ? 'Keep for all pages' : 'Add the column'}
    </button>
  {/snippet}
</Modal>

<style>
  .split {
    gap: 16px;
  }
  .lesson {
    flex: 0 0 44%;
  }
  .examples {
    flex: none;
    flex-wrap: wrap;
    max-height: 60px;
    overflow-y: auto;
  }
  .examples .chip .clip {
    max-width: 200px;
  }
  .hint {
    display: grid;
    flex: 1;
    place-items: center;
    padding: 24px;
    text-align: center;
  }
  .list {
    flex: none;
    height: 28px;
  }
  figure {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  figcaption {
    flex: none;
    padding: 5px 10px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
</style>
