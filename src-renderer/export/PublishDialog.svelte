<!-- Writes the rows in view as one web page. -->
<script lang="ts">
  import type { GridState } from '../data/grid-state.svelte.ts';
  import { chartName, isSameChart } from '../explore/chart-kinds.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { Job } from '../state/job.svelte.ts';
  import { isFiltered } from '../state/project.svelte.ts';
  import { announce, askForFile } from '../state/save-file.ts';
  import ColumnTicks from '../ui/ColumnTicks.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { count, plural } from '../words.ts';

  const { grid, onclose }: { grid: GridState; onclose: () => void } = $props();
  const { app, project } = useProject();
  /** A wider dataset starts with only its first columns, and those that its charts and notes are about. */
  const [NARROW, FIRST] = [14, 5];
  const { dataset, columns, view } = $derived(grid);
  const saved = project.query('charts', () => ({ dataset: dataset.id }));
  const notes = $derived(grid.notes.value ?? []);
  const offered = $derived.by(() => {
    const kept = saved.value?.kept.map(({ spec }) => spec) ?? [];
    const seen = project.charts.get(dataset.id) ?? (kept.length === 0 ? saved.value?.ideas[0] : undefined);
    return seen && !kept.some((one) => isSameChart(one, seen)) ? [...kept, seen] : kept;
  });
  let title = $derived(dataset.name);
  let withNotes = $state(true);
  const left = $state<Record<number, boolean>>({});
  let ticked = $derived.by(() => {
    const used = new Set([
      ...offered.flatMap(({ x, y, colour }) => [x, y, colour]),
      ...notes.map(({ column }) => column),
    ]);
    const operands = columns.filter(({ id }) => used.has(id)).flatMap((column) => column.operands ?? []);
    return columns.flatMap(({ id }, at) =>
      columns.length <= NARROW || at < FIRST || used.has(id) || operands.includes(id) ? id : [],
    );
  });
  let output = '';

  async function prepare(): Promise<boolean> {
    output = (await askForFile(app, `${title.trim() || dataset.name}.html`)) ?? '';
    return output !== '';
  }

  async function work(job: Job): Promise<void> {
    const names = columns.flatMap(({ id, name }) => (ticked.includes(id) ? name : []));
    const input = {
      output,
      dataset: dataset.name,
      columns: names,
      view,
      title,
      notes: withNotes,
      charts: offered.filter((_, at) => !left[at]),
    };
    const { files, rows } = await project.call('publish', input, job);
    await announce(app, { files, what: `a page of ${plural(rows, 'row')}` });
  }
</script>

<WorkDialog
  title="Publish as a web page"
  action="Publish…"
  wide
  ready={ticked.length > 0 && !saved.busy}
  {prepare}
  {work}
  {onclose}
>
  <p class="soft">
    One HTML file with {isFiltered(view) ? `the ${count(grid.total)} filtered rows` : plural(dataset.rows, 'row')} and their
    sources. It needs no other file, and nothing is uploaded.
  </p>
  <label class="row">Title <input class="grow" bind:value={title} /></label>
  {#each offered as spec, at (at)}
    <label class="check">
      <input type="checkbox" bind:checked={() => !left[at], (on) => (left[at] = !on)} /><span class="clip">
        {chartName(spec, dataset)}
      </span>
    </label>
  {/each}
  {#if notes.length > 0}<label class="check">
      <input type="checkbox" bind:checked={withNotes} />The notes on these rows and columns
    </label>{/if}
  <ColumnTicks label="Columns" {columns} bind:ticked />
</WorkDialog>
