<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Eye from '@lucide/svelte/icons/eye';
  import Trash from '@lucide/svelte/icons/trash-2';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import { count } from '../words.ts';

  const { app, project } = useProject();
  const { datasets } = $derived(project.overview);
  /** What a person has made comes first, since a site may give hundreds of datasets. */
  const groups = $derived(
    Object.entries({
      Views: datasets.filter(({ view }) => view && view.as !== 'file'),
      Files: datasets.filter(({ view }) => view?.as === 'file'),
      Datasets: datasets.filter(({ view }) => !view),
    }).filter(([, some]) => some.length > 0),
  );

  /** The records of a listing come before the dataset of its pages, and stand under nothing. */
  const leaders = $derived(new Map(datasets.toReversed().map(({ kind, id }) => [kind, id])));
  const isIndented = ({ id, kind, child }: Dataset): boolean => child && leaders.get(kind) !== id;

  function rename({ id, name: value }: Dataset): void {
    const submit = (name: string): Promise<unknown> =>
      app.inTurn(new Job('Renaming the dataset'), app.deciding('renameDataset', { dataset: id, name }));
    app.overlays.dialog = {
      kind: 'name',
      title: 'Rename dataset',
      value,
      note: 'Exports use it for the sheet, table or file.',
      submit,
    };
  }

  function showMenu(at: Element | MouseEvent, dataset: Dataset): void {
    const { id, name, hidden } = dataset;
    const toggle = (): unknown => app.decide('hideDataset', { dataset: id, hidden: !hidden });
    app.overlays.showMenu(at, `Dataset ${name}`, [
      [
        { label: 'Rename…', icon: Pencil, run: () => rename(dataset) },
        hidden
          ? { label: 'Show', icon: Eye, run: toggle }
          : { label: 'Hide', icon: EyeOff, hint: 'leaves it out of exports', run: toggle },
        ...(dataset.view
          ? [{ label: 'Remove', icon: Trash, run: () => app.decide('removeView', { dataset: id }) }]
          : []),
      ],
    ]);
  }
</script>

<div class="datasets">
  {#each groups as [title, some] (title)}
    <p class="soft small">{title}</p>
    <ul aria-label={title}>
      {#each some.toSorted((a, b) => Number(a.hidden) - Number(b.hidden)) as dataset (dataset.id)}
        <li oncontextmenu={(event) => (event.preventDefault(), showMenu(event, dataset))}>
          <button
            class={['quiet place', { child: isIndented(dataset), soft: dataset.hidden || dataset.minorBecause }]}
            title={dataset.hiddenBecause ? `${dataset.name} is hidden: ${dataset.hiddenBecause}` : dataset.name}
            aria-current={app.view === 'data' && project.dataset?.id === dataset.id ? 'true' : undefined}
            onclick={() => ([project.chosenDataset, app.view] = [dataset.id, 'data'])}
            ondblclick={() => rename(dataset)}
          >
            <span class={['grow clip', { whole: dataset.view }]}>{dataset.name}</span>
            <span class="row soft small figure rows">
              {#if dataset.hidden}
                <EyeOff aria-label="Hidden" />
              {:else if dataset.view?.failure}
                <TriangleAlert class="alert" aria-label="It cannot be made" />
              {:else}{count(dataset.rows)}{/if}
            </span>
          </button>
          <button
            class="icon more"
            aria-label="More for {dataset.name}"
            aria-haspopup="menu"
            onclick={({ currentTarget }) => showMenu(currentTarget, dataset)}
          >
            <Ellipsis />
          </button>
        </li>
      {/each}
    </ul>
  {/each}
</div>

<style>
  .datasets {
    flex: 1;
    margin-top: 16px;
    padding: 0 8px 8px;
    overflow-y: auto;
  }
  p {
    padding: 0 9px 4px;
    font-weight: 600;
  }
  ul + p {
    margin-top: 12px;
  }
  li {
    position: relative;
    content-visibility: auto;
    contain-intrinsic-height: 28px;
  }
  li .place.place {
    height: auto;
    min-height: 28px;
  }
  /* A view's name starts as its dataset's does. */
  .whole {
    padding: 4px 0;
    white-space: normal;
    text-align: left;
  }
  li .place.place.child {
    padding-left: 20px;
  }
  .place[aria-current] {
    background: var(--hover);
    font-weight: 600;
  }
  .rows {
    min-width: 20px;
    justify-content: end;
    font-weight: 400;
  }
  .more {
    position: absolute;
    inset: 0 0 0 auto;
    opacity: 0;
    outline-offset: -2px;
  }
  li:hover .more,
  .more:focus-visible {
    opacity: 1;
  }
  li:is(:hover, :has(.more:focus-visible)) .rows {
    opacity: 0;
  }
</style>
