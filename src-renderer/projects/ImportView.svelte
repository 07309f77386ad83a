<script lang="ts">
  import type { Job } from '../state/job.svelte.ts';
  import CrawlProgress from '../surfacing/CrawlProgress.svelte';
  import { takeFocus } from '../ui/focus.ts';
  import ProgressLine from '../ui/ProgressLine.svelte';

  const { job }: { job: Job } = $props();
  const MOST_COLUMNS = 7;
  /** Columns keep their places once they have come. */
  let seen: string[] = [];
  const columns = $derived.by(() => {
    const labels = job.rows.flatMap(({ values }) => values.map(([label]) => label));
    return (seen = [...seen, ...labels].filter((label, at, all) => all.indexOf(label) === at).slice(0, MOST_COLUMNS));
  });
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && job.cancel()} />

<header class="bar">
  <h1 class="grow">{job.title}</h1>
  <button disabled={job.cancelled} onclick={job.cancel} {@attach takeFocus}>
    {job.progress?.found ? 'Stop' : 'Cancel'}
  </button>
</header>
<div class="stack body">
  <ProgressLine {job} />
  {#if job.progress?.found}
    <CrawlProgress done={job.progress.done} found={job.progress.found} />
  {:else if job.rows.length > 0}
    <h2>Rows so far <span class="soft small">Columns and types are settled at the end.</span></h2>
    <div class="boxed">
      <table class="plain">
        <thead>
          <tr>
            <th>Page</th>{#each columns as label (label)}<th>{label}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each job.rows as row (row)}
            <tr>
              <td>{row.subject}</td>{#each columns as label (label)}<td>
                  {row.values.find(([own]) => own === label)?.[1]}
                </td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {:else}
    <p class="soft wait">Rows appear here as soon as TISP has found the labels.</p>
  {/if}
</div>

<style>
  .body {
    flex: 1;
    gap: 12px;
    min-height: 0;
    padding: 24px;
  }
  h2 {
    margin-top: 8px;
    font-size: 13px;
  }
  h2 span {
    margin-left: 8px;
    font-weight: 400;
  }
  .boxed {
    overflow: hidden;
  }
  table {
    table-layout: fixed;
  }
  .wait {
    margin: auto;
  }
</style>
