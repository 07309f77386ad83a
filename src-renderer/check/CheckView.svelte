<!-- Can I trust this? The reasons for doubt, the worst first. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { useProject } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { count, plural } from '../words.ts';
  import FindingCard from './FindingCard.svelte';

  const { app, project } = useProject();
  const checked = project.query('check', () => ({ all: true }));
  const open = $derived(checked.value?.filter(({ dismissed }) => !dismissed) ?? []);
  const dismissed = $derived((checked.value?.length ?? 0) - open.length);
  let withDismissed = $state(false);
  const listed = $derived(withDismissed ? (checked.value ?? []) : open);
</script>

<header class="bar">
  <h1>Check</h1>
  <span class="grow clip soft">
    {#if open.length > 0}{plural(open.length, 'thing')} to look at, the worst first{/if}
  </span>
  {#if dismissed > 0}<label class="check">
      <input type="checkbox" bind:checked={withDismissed} />Show the {count(dismissed)} dismissed
    </label>{/if}
</header>
{#if listed.length > 0}
  <div class="scroll">
    <ul class="stack" aria-label="Findings" aria-busy={checked.busy}>
      {#each listed as finding (finding.id)}<FindingCard {finding} />{/each}
    </ul>
  </div>
{:else if checked.value || checked.error}
  <Empty
    icon={CircleCheck}
    title={checked.error ? 'The project cannot be checked' : 'Nothing to check'}
    text={checked.error ||
      'Every page fits, no value is unlike its column, and no varying text was left out. Shading what was taken from a page shows that at a glance.'}
  >
    <button onclick={() => ([project.shaded, app.view] = [true, 'pages'])}>See the pages, shaded</button>
    <button class="primary" onclick={() => (app.view = 'export')}>Export…</button>
  </Empty>
{:else}
  <p class="soft waiting" role="status">Checking…</p>
{/if}

<style>
  .scroll {
    flex: 1;
    overflow-y: auto;
  }
  ul {
    gap: 12px;
    max-width: 900px;
    margin: 0 auto;
    padding: 20px 24px 32px;
  }
  .waiting {
    margin: auto;
  }
</style>
