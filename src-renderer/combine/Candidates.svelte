<!-- Datasets to combine with, the most fitting first. -->
<script lang="ts" generics="Candidate extends { project: string; name: string; rows: number }">
  import type { Snippet } from 'svelte';
  import { count, plural, projectName } from '../words.ts';

  interface Props {
    asked: { value?: { candidates: Candidate[]; warnings: string[] } | undefined; error: string; busy: boolean };
    /** What is said where there is none. */
    none: string;
    chosen: Candidate | undefined;
    fit: Snippet<[Candidate]>;
  }

  let { asked, none, chosen = $bindable(), fit }: Props = $props();
  const [SEARCHED_FROM, LISTED] = [9, 100];
  let words = $state('');
  const all = $derived((!asked.busy && asked.value?.candidates) || []);
  const found = $derived(
    all.filter(({ name, project }) =>
      `${name} ${projectName(project)}`.toLowerCase().includes(words.trim().toLowerCase()),
    ),
  );
  $effect(() => void (chosen = found[0]));
</script>

{#if all.length >= SEARCHED_FROM}<input
    placeholder="Find a dataset"
    aria-label="Find a dataset"
    bind:value={words}
  />{/if}
<ul class="boxed" aria-label="Datasets">
  {#each found.slice(0, LISTED) as candidate (candidate)}
    <li>
      <label class="check">
        <input type="radio" name="candidate" checked={chosen === candidate} onchange={() => (chosen = candidate)} />
        <span class="stack grow">
          <strong class="clip">{candidate.name}</strong>
          <span class="clip soft small">{projectName(candidate.project)}, {plural(candidate.rows, 'row')}</span>
        </span>
        <span class="stack fit small">{@render fit(candidate)}</span>
      </label>
    </li>
  {:else}
    <li class={['wrap', asked.error ? 'alert' : 'soft']} role="status">
      {asked.busy ? 'Looking through your library…' : asked.error || (all.length > 0 ? 'Nothing matches.' : none)}
    </li>
  {/each}
  {#if found.length > LISTED}<li class="soft">and {count(found.length - LISTED)} more; type a name to find one</li>{/if}
</ul>
{#each asked.value?.warnings.slice(0, 2) ?? [] as warning (warning)}<p class="alert small wrap">{warning}</p>{/each}

<style>
  ul {
    height: 290px;
  }
  li {
    padding: 7px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .stack {
    gap: 0;
  }
  .fit {
    max-width: 45%;
    text-align: right;
  }
  strong {
    font-weight: 600;
  }
</style>
