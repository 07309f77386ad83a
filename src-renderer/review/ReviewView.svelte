<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { perform } from '../state/actions.ts';
  import { useProject } from '../state/app.svelte.ts';
  import { Job } from '../state/job.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { count, plural } from '../words.ts';
  import Evidence from './Evidence.svelte';
  import Log from './Log.svelte';
  import { QueueState } from './queue-state.svelte.ts';
  import Queue from './Queue.svelte';

  const { app, project } = useProject();
  const queue = new QueueState(app, project);
  const { automatic, waiting } = $derived(project.overview);
  /** These could put different things together, so they and what they settle are decided by themselves. */
  const delicate = $derived(
    queue.all.filter(({ kind }) => kind === 'label-renamed' || kind === 'new-layout' || kind === 'learned-again'),
  );
  const apart = $derived(new Set(delicate.flatMap(({ id, settles }) => [id, ...settles])));
  const plain = $derived(queue.all.filter(({ id }) => !apart.has(id)));

  function setAutomatic(on: boolean): Promise<unknown> {
    return app.attempt(new Job('Changing the setting'), async (job) => {
      await project.call('setAutomatic', { automatic: on });
      await app.refresh(project, job);
      app.overlays.say(
        on
          ? 'From now on, adjustments approve themselves. Renames still wait for you.'
          : 'From now on, adjustments wait for you.',
      );
    });
  }
</script>

<header class="bar">
  <h1>Review</h1>
  <span class="grow clip soft">
    {#if queue.all.length > 0}{plural(queue.all.length, 'adjustment')}, holding back {plural(waiting, 'value')}{/if}
  </span>
  {#if queue.ticked.length > 0}
    <button onclick={() => queue.toggle(queue.ticked)}>Untick</button>
    <button onclick={() => queue.decide('reject')}>
      Reject {count(queue.ticked.length)}<kbd aria-hidden="true">R</kbd>
    </button>
    <button class="primary" onclick={() => queue.decide('approve')}>
      Approve {count(queue.ticked.length)}<kbd aria-hidden="true">A</kbd>
    </button>
  {:else}
    <label class="check automatic">
      <input
        type="checkbox"
        role="switch"
        checked={automatic}
        onclick={(event) => (event.preventDefault(), setAutomatic(!automatic))}
      />
      Approve later batches automatically
    </label>
    {#if plain.length > 0}
      <button onclick={() => queue.decide('approve', plain)}>
        Approve all{delicate.length === 0
          ? ''
          : delicate.every(({ kind }) => kind === 'label-renamed')
            ? ' but renames'
            : ' the others'}
      </button>
    {/if}
  {/if}
</header>
{#if queue.current}
  <div class="split">
    <Queue {queue} />
    <Evidence {queue} adjustment={queue.current} />
  </div>
{:else if queue.loaded.value || queue.loaded.error}
  <Empty
    icon={CircleCheck}
    title={queue.loaded.error ? 'The queue cannot be shown' : 'Nothing to review'}
    text={queue.loaded.error ||
      'When later pages differ from the patterns, the changes that they propose wait here with their evidence.'}
  >
    <button onclick={() => perform(app, 'addFolders')}>Add more pages…</button>
    <button class="primary" onclick={() => (app.view = 'export')}>Export…</button>
  </Empty>
{:else}
  <div class="split"></div>
{/if}
<Log prominent={queue.loaded.value?.length === 0} />

<style>
  .automatic {
    flex: none;
    margin-right: 8px;
  }
</style>
