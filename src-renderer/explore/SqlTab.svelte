<script lang="ts">
  import { untrack } from 'svelte';
  import { askToSave, saving } from '../combine/combine-actions.ts';
  import { messageOf, type Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import ResultTable from '../ui/ResultTable.svelte';
  import { count, plural, shortcut } from '../words.ts';

  const { dataset }: { dataset: Dataset } = $props();
  const { app, project } = useProject();
  const [SHOWN_ROWS, SHOWN_CELLS, FIRST_COLUMNS, LISTED] = [500, 20_000, 4, 200];
  const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
  const columns = $derived(dataset.columns.filter(({ hidden }) => !hidden));
  const query = $derived(
    project.sql ??
      `SELECT ${
        columns
          .slice(0, FIRST_COLUMNS)
          .map(({ name }) => quoted(name))
          .join(', ') || '*'
      }\nFROM ${quoted(dataset.name)}\nLIMIT 100`,
  );
  let result = $state.raw<Result<'sql'> & { query: string }>();
  let error = $state('');
  let words = $state('');
  let editor: HTMLTextAreaElement;
  const rows = $derived(result?.rows.slice(0, Math.ceil(SHOWN_CELLS / result.columns.length)) ?? []);
  const names = $derived(
    [dataset, ...columns]
      .filter(({ name }) => name.toLowerCase().includes(words.trim().toLowerCase()))
      .slice(0, LISTED),
  );

  async function run(): Promise<void> {
    const asked = untrack(() => query);
    try {
      const answer = await app.inTurn(new Job('Running the query'), (job) =>
        project.call('sql', { query: asked, limit: SHOWN_ROWS }, job),
      );
      [result, error] = [{ ...answer, query: asked }, ''];
    } catch (failure) {
      [result, error] = [undefined, messageOf(failure)];
    }
  }

  function insert(name: string): void {
    editor.focus();
    editor.setRangeText(quoted(name), editor.selectionStart, editor.selectionEnd, 'end');
    project.sql = editor.value;
  }
</script>

<div class="stack grow work">
  <textarea
    rows="6"
    aria-label="Query"
    spellcheck="false"
    bind:value={() => query, (text) => (project.sql = text)}
    bind:this={editor}
    onkeydown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && run()}></textarea>
  <div class="row">
    <button class="primary" title={shortcut('-').replace('-', 'Enter')} onclick={run}>Run</button>
    <button
      disabled={result?.query !== query}
      onclick={() => askToSave(app, 'Query', (name) => saving(app, 'saveQuery', { query, name }))}
    >
      Save as a view…
    </button>
    <span class="grow clip soft" role="status">
      {#if result}
        {plural(result.total, 'row')}{result.total > rows.length
          ? `, of which ${count(rows.length)} are shown. A view has them all.`
          : ''}
      {:else}Each dataset is an SQLite table. A query only reads, and stops after 10 seconds.{/if}
    </span>
  </div>
  {#if error}<p class="alert wrap" role="alert">{error}</p>{/if}
  {#each result?.warnings.slice(0, 3) ?? [] as warning (warning)}<p class="alert small wrap">{warning}</p>{/each}
  {#if result}<ResultTable label="Result" columns={result.columns} {rows} />{/if}
</div>
<section class="stack names" aria-label="Names to insert">
  <input placeholder="Find a column" aria-label="Find a column" bind:value={words} />
  <ul>
    {#each names as one (one.id)}
      <li>
        <button
          class={['quiet', { table: one === dataset }]}
          title="Insert {quoted(one.name)}"
          onclick={() => insert(one.name)}
        >
          <span class="clip">{one.name}</span>
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  .work {
    padding: 12px 16px;
  }
  textarea {
    font: 12.5px/1.6 var(--mono);
  }
  .names {
    flex: none;
    width: 230px;
    padding: 12px 8px 0;
    border-left: 1px solid var(--line);
  }
  .names input {
    flex: none;
    width: 100%;
  }
  ul {
    overflow-y: auto;
  }
  li button {
    width: 100%;
    height: 24px;
    outline-offset: -2px;
  }
  .table {
    font-weight: 600;
  }
</style>
