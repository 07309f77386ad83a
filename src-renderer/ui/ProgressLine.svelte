<script lang="ts">
  import type { Progress } from '../platform/platform.ts';
  import type { Job } from '../state/job.svelte.ts';
  import { count, timeLeft } from '../words.ts';

  const { job }: { job: Job } = $props();
  const STAGES: Record<Progress['stage'], string> = {
    collecting: 'Collecting pages',
    learning: 'Comparing pages to find their labels',
    reading: 'Reading pages',
    exporting: 'Laying out rows',
    indexing: 'Indexing rows',
    surfacing: 'Requests to the site',
    importing: 'Reading files',
  };
  const { stage, done = 0, total } = $derived<Partial<Progress>>(job.progress ?? {});
  const doing = $derived(job.cancelled ? 'Cancelling' : stage ? STAGES[stage] : 'Starting');
</script>

<div class="stack">
  {#if total}<progress aria-label={doing} value={done} max={total}></progress>{:else}<progress aria-label={doing}
    ></progress>{/if}
  <p class="row soft figure">
    <span class="grow clip">{doing}{stage ? `: ${count(done)}${total ? ` of ${count(total)}` : ''}` : '…'}</span>
    {#if job.secondsLeft !== undefined && !job.cancelled}<span>{timeLeft(job.secondsLeft)}</span>{/if}
  </p>
</div>
