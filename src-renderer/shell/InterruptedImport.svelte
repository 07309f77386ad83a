<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { addPages } from '../state/imports.ts';
  import { Job } from '../state/job.svelte.ts';
  import { fileName } from '../words.ts';

  const { app, project } = useProject();
  // It is asked again after each import, which may have been cancelled.
  const interrupted = project.query('interrupted', () => (app.job?.isImport ? undefined : {}));
  let discarded = $state(false);

  const discard = (): Promise<unknown> =>
    app.attempt(new Job('Discarding the import'), () =>
      project.call('forgetInterrupted', {}).then(() => (discarded = true)),
    );
</script>

{#if interrupted.value && !discarded}
  {const { sources, ...reading } = $derived(interrupted.value)}
  <div class="row notice" role="status">
    <span class="clip">
      The import of {sources.map(fileName).join(', ')} was interrupted. The project is as it was before.
    </span>
    <button class="primary" onclick={() => addPages(app, project, sources, reading)}>Go on</button>
    <button class="link" onclick={discard}>Discard</button>
  </div>
{/if}
