<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import History from '@lucide/svelte/icons/history';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { takeFocus } from '../ui/focus.ts';
  import { keepInView, movedTo } from '../ui/list-keys.ts';
  import { plural, when } from '../words.ts';
  import Comparison from './Comparison.svelte';

  const { app, project } = useProject();
  const history = project.query('history', () => ({}));
  const versions = $derived(history.value?.toReversed() ?? []);
  const latest = $derived(versions[0]?.version ?? 0);
  let to = $derived(latest);
  let from = $derived(Math.max(1, to - 1));

  const imports = project.query('imports', () => ({}));
  /** An import follows the version that it names. */
  const steps = $derived(
    [
      ...versions.map((one) => ({ ...one, id: `version-${one.version}`, import: undefined })),
      ...(imports.value ?? []).map((one) => ({ ...one, id: `import-${one.snapshot}`, by: 'person', import: one })),
    ].sort((a, b) => b.version - a.version || (b.import?.snapshot ?? 0) - (a.import?.snapshot ?? 0)),
  );
  let snapshot = $state<number>();
  const chosenImport = $derived(imports.value?.find((one) => one.snapshot === snapshot));
  const current = $derived(chosenImport ? `import-${snapshot}` : `version-${to}`);

  function choose(step: (typeof steps)[number] | undefined): void {
    if (step) [snapshot, to] = [step.import?.snapshot, step.version];
  }

  function onkeydown(event: KeyboardEvent): void {
    choose(
      steps[
        movedTo(
          event,
          steps.findIndex(({ id }) => id === current),
          steps.length,
        ) ?? -1
      ],
    );
  }
</script>

<header class="bar">
  <h1>History</h1>
  <span class="grow clip soft">Every decision makes a version, and none is ever lost</span>
</header>
{#if versions.length > 0}
  <div class="split">
    <div
      class="side-list"
      role="listbox"
      tabindex="0"
      aria-label="Versions"
      aria-activedescendant={current}
      {onkeydown}
      {@attach takeFocus}
    >
      {#each steps as step (step.id)}
        {const { id, version, at, by, summary } = $derived(step)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the keys and the focus) -->
        <div
          {id}
          class={['item', { current: id === current }]}
          role="option"
          aria-selected={id === current}
          onclick={({ shiftKey }) => (shiftKey ? (from = version) : choose(step))}
          {@attach keepInView(id === current)}
        >
          <span class={['dot figure', { latest: !step.import && version === latest }]}>
            {step.import ? '+' : version}
          </span>
          <span class="grow">
            <span class="wrap summary">{summary}</span>
            <span class="soft small">
              {when(at)} · {by === 'person' ? 'by a person' : 'automatically'}{step.import?.undone ? ' · undone' : ''}
            </span>
          </span>
        </div>
      {/each}
    </div>
    {#if chosenImport}
      {const { summary, undone, later, undoable } = $derived(chosenImport)}
      <Empty
        icon={Files}
        title={summary}
        text={undone
          ? 'It has been undone. Redo brings it back, and so does adding its pages again.'
          : `Undoing it takes its pages out, and brings back the captures that they replaced.${later > 0 ? ` The ${plural(later, 'step')} after it ${later > 1 ? 'are' : 'is'} undone too.` : ''}`}
      >
        {#if undoable}<button onclick={() => app.decide('undoImport', { snapshot: snapshot ?? 0 })}>
            Undo this import
          </button>{/if}
      </Empty>
    {:else}
      <div class="view">
        <div class="row choose">
          <label class="row">
            From version<select bind:value={from}>
              {#each versions as { version } (version)}<option value={version}>{version}</option>{/each}
            </select>
          </label>
          <label class="row">
            to version<select bind:value={to}>
              {#each versions as { version } (version)}<option value={version}>{version}</option>{/each}
            </select>
          </label>
          {#if to === latest}<span class="tag accent">Current</span>{/if}
          <span class="grow"></span>
          <button
            disabled={to === latest}
            title="Later decisions are taken back. The revert can be undone."
            onclick={() => app.decide('revert', { version: to })}
          >
            Revert to version {to}
          </button>
        </div>
        <Comparison {from} {to} />
      </div>
    {/if}
  </div>
{:else if !history.busy}
  <Empty
    icon={History}
    title="No versions yet"
    text={history.error || 'Version 1 is learned from the first pages that you add.'}
  />
{/if}

<style>
  .side-list {
    width: clamp(260px, 34%, 400px);
    padding: 8px 0;
  }
  .item {
    position: relative;
    display: flex;
    gap: 12px;
    padding: 8px 16px;
    user-select: none;
    content-visibility: auto;
    contain-intrinsic-height: auto 38px;
  }
  .item::before {
    content: '';
    position: absolute;
    inset: 0 auto 0 28px;
    border-left: 1px solid var(--edge);
  }
  .item:first-child::before {
    top: 16px;
  }
  .item:last-child::before {
    bottom: calc(100% - 16px);
  }
  .dot {
    z-index: 1;
    flex: none;
    min-width: 25px;
    height: 25px;
    padding: 0 4px;
    border: 1px solid var(--edge);
    border-radius: 13px;
    background: var(--paper);
    font-size: 11.5px;
    line-height: 23px;
    text-align: center;
  }
  .dot.latest {
    border-color: transparent;
    background: var(--accent-fill);
    color: #fff;
  }
  .summary {
    display: block;
  }
  .choose :is(label, select) {
    flex: none;
  }
  .choose {
    flex-wrap: wrap;
    padding: 14px 20px;
    border-bottom: 1px solid var(--line);
  }
</style>
