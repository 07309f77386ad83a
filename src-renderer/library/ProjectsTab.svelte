<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Result } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import type { Job } from '../state/job.svelte.ts';
  import { count, projectName, when } from '../words.ts';

  type Standing = Result<'library'>;

  interface Props {
    standing: Standing;
    change: (title: string, work: (job: Job) => Promise<Standing>) => unknown;
    add: () => unknown;
  }

  const { standing, change, add }: Props = $props();
  const app = useApp();
  const { library } = app;
  const STATES = { missing: 'File not found', outdated: 'Out of date' };

  const remove = (path: string): unknown =>
    change('Removing the project', (job) => library.call('libraryRemove', { projects: [path] }, job));
  const rebuild = (): unknown => change('Rebuilding the library', (job) => library.call('libraryRebuild', {}, job));
</script>

<div class="view stack projects">
  <div class="row">
    <p class="grow soft">A project joins when you make or open it. Removing one leaves its file as it is.</p>
    <button title="Reads every project again" onclick={rebuild}>Rebuild</button>
    <button onclick={add}>Add a project…</button>
  </div>
  {#each standing.warnings as warning (warning)}<p class="alert wrap">{warning}</p>{/each}
  <div class="boxed">
    <table class="plain">
      <thead>
        <tr>
          <th>Project</th><th>Datasets</th><th>Rows</th><th>Last read</th><th>File</th><th>
            <span class="unseen">Remove</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {#each standing.projects as { path, state, datasets, rows, indexedAt } (path)}
          <tr>
            <td>
              <button class="link" disabled={state === 'missing'} onclick={() => app.open(path)}>
                {projectName(path)}
              </button>
              {#if state !== 'current'}<span class="tag alert">{STATES[state]}</span>{/if}
            </td>
            <td class="figure">{count(datasets)}</td>
            <td class="figure">{count(rows)}</td>
            <td class="figure">{indexedAt ? when(indexedAt) : 'Never'}</td>
            <td class="soft" title={path}>{path}</td>
            <td class="last">
              <button
                class="icon"
                aria-label="Remove {projectName(path)} from the library"
                title="Remove from the library"
                onclick={() => remove(path)}
              >
                <X />
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</div>

<style>
  .projects {
    gap: 12px;
    padding: 12px 16px 16px;
  }
  table.plain td {
    height: 36px;
  }
  .last {
    width: 48px;
  }
  .last button {
    display: flex;
  }
</style>
