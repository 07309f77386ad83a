<!-- Corrects how a table is read. Nothing changes until it is applied. -->
<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import type { Arguments } from '../state/project.svelte.ts';
  import { isDialogOpen } from '../ui/focus.ts';
  import Legend from '../ui/Legend.svelte';
  import { plural } from '../words.ts';
  import CellRoles from './CellRoles.svelte';
  import Extract from './Extract.svelte';
  import type { Table } from './tables.ts';
  import TemplatePicker from './TemplatePicker.svelte';

  type Request = Arguments<'tryCorrection'>;

  const { table, onclose }: { table: Table; onclose: () => void } = $props();
  const { app, project } = useProject();
  let template = $state<Request['template']>();
  let marks = $state<NonNullable<Request['marks']>>([]);
  let headerRows = $state(1);
  const headed = $derived(template === 'top' || template === 'both');
  let sample = $state<number>();
  const request = $derived({ table: table.id, sample, template, headerRows: headed ? headerRows : undefined, marks });
  const trial = project.query('tryCorrection', () => request);

  const givesValues = $derived((trial.value?.after.rows.length ?? 0) > 0);
  /** Applying a guess as it stands confirms it. */
  const saysSomething = $derived(
    template !== undefined || marks.length > 0 || (table.pattern?.evidence.source ?? 'guess') === 'guess',
  );
  const last = $derived(trial.answered?.input.marks?.at(-1));
  const refused = $derived(
    last && trial.value?.cells.flat().find(({ path }) => path === last.cell)?.role !== last.role,
  );

  async function apply(): Promise<void> {
    const result = await app.decide('correct', request);
    if (!result) return;
    const { pages, lost, partly } = result;
    const lines = [
      lost > 0 &&
        `It is now read on ${plural(pages, 'page')}. On ${plural(lost, 'other page')} it gives no values: it does not fit this reading there, or the page is of another kind.`,
      partly > 0 && `Text with no label is left over on ${plural(partly, 'page')}. The Pages view quotes it.`,
    ].filter((line) => line !== false);
    if (lines.length > 0)
      app.overlays.dialog = {
        kind: 'message',
        title: 'Some of the table is not read',
        lines: [...lines, 'Undo takes the correction back.'],
      };
    onclose();
  }
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && !isDialogOpen() && onclose()} />

<header class="bar">
  <h1 class="clip">{table.pattern ? 'Correct' : 'Bring back'} "{table.name}"</h1>
  <span class="grow soft figure">It applies to {plural(table.pages, 'page')}, and to those added later.</span>
  <button onclick={onclose}>Cancel</button>
  <button class="primary" disabled={trial.busy || !givesValues || !saysSomething} onclick={apply}>Apply</button>
</header>
<div class="view body">
  <TemplatePicker
    chosen={template}
    learned={table.pattern ? 'As it is now' : 'Best guess'}
    onchoose={(chosen) => ([template, marks] = [chosen, []])}
  />
  <div class="row">
    <h2>Or click a cell to switch it between</h2>
    <Legend />
    <span class={['grow clip small', { alert: refused, soft: !refused }]} role="status">
      {refused ? `That cell cannot be a ${last?.role} in this template. Try another.` : 'Its row or column follows.'}
    </span>
    {#if marks.length > 0}<button class="link" onclick={() => marks.pop()}>Take back the last click</button>{/if}
    {#if headed}
      <select aria-label="Header rows" bind:value={headerRows}>
        {#each [1, 2, 3, 4] as rows (rows)}<option value={rows}>{plural(rows, 'header row')}</option>{/each}
      </select>
    {/if}
    <select
      aria-label="The page to show"
      value={sample ?? trial.value?.pages[0]?.content}
      onchange={({ currentTarget }) => ([sample, marks] = [Number(currentTarget.value), []])}
      disabled={marks.length > 0}
    >
      {#each trial.value?.pages ?? [] as { content, name } (content)}<option value={content}>{name}</option>{/each}
    </select>
  </div>
  {#if trial.value}
    <CellRoles cells={trial.value.cells} busy={trial.busy} onmark={(mark) => marks.push(mark)} />
    <div class="effects" aria-busy={trial.busy}>
      <Extract title="Now" extract={trial.value.before} none="It gives no values." />
      <Extract title="After" extract={trial.value.after} none="Read this way, it gives no values." />
    </div>
  {:else}
    <p class={{ alert: trial.error, soft: !trial.error }}>{trial.error || 'Reading the table…'}</p>
  {/if}
</div>

<style>
  .body {
    gap: 12px;
    padding: 16px 20px 20px;
  }
  h2 {
    flex: none;
    font-size: 13px;
  }
  select {
    max-width: 200px;
  }
  .effects {
    display: grid;
    flex: 1 0 31%;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 20px;
    min-height: 0;
  }
</style>
