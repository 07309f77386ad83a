<!-- Union, in two steps: a dataset like this one, and then where each of its columns goes. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';
  import type { Dataset } from '../state/project.svelte.ts';
  import Modal from '../ui/Modal.svelte';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { count, plural, projectName } from '../words.ts';
  import Candidates from './Candidates.svelte';
  import { saving } from './combine-actions.ts';

  const { dataset, onclose }: { dataset: Dataset; onclose: () => void } = $props();
  const { app, project } = useProject();
  const [NEW, OUT, LISTED] = ['new', 'out', 60];
  const REASONS = { name: 'Same name', synonym: 'Synonym', values: 'Like values' };
  let chosen = $state.raw<Result<'stackCandidates'>['candidates'][number]>();
  let other = $state.raw<{ project: string; dataset: string }>();
  let words = $state('');
  const own = $derived({ project: project.path, dataset: dataset.id });
  const found = app.library.query('stackCandidates', () => own);
  const trial = app.library.query('tryStack', () => other && { ...own, other });
  const { pairs = [], own: targets = [] } = $derived<Partial<Result<'tryStack'>>>(trial.value ?? {});
  /** For each of the other's columns, the id of the one that it goes into, `NEW` or `OUT`. */
  let places = $derived(Object.fromEntries(pairs.map(({ id, into }) => [id, into ?? NEW])));
  /** Guesses come first, as they are what needs checking. */
  const listed = $derived(
    pairs
      .filter(({ name }) => name.toLowerCase().includes(words.trim().toLowerCase()))
      .toSorted(
        (a, b) =>
          Number(a.because === 'name') - Number(b.because === 'name') || Number(!a.because) - Number(!b.because),
      ),
  );
  const columns = $derived(
    pairs.flatMap(({ id }) =>
      places[id] === OUT ? [] : { column: id, into: places[id] === NEW ? null : (places[id] ?? null) },
    ),
  );

  /** A column that went there before becomes a new one. */
  function place(id: string, into: string): void {
    const freed = Object.entries(places).map(([one, at]) => [one, at === into && into !== OUT ? NEW : at]);
    places = { ...Object.fromEntries(freed), [id]: into };
  }
</script>

{#if other && chosen}
  <WorkDialog
    title="Stack &quot;{chosen.name}&quot; of {projectName(chosen.project)}"
    action="Stack {plural(chosen.rows, 'row')}"
    wide
    ready={columns.length > 0}
    work={saving(app, 'stack', { dataset: dataset.id, other, columns })}
    onback={() => (other = undefined)}
    {onclose}
  >
    {#if trial.value}
      <p class="soft">
        Check where each of its columns goes. {count(columns.filter(({ into }) => into).length)} of {count(
          pairs.length,
        )} join a column of this dataset.
      </p>
      {#if pairs.length > LISTED}<input
          placeholder="Find a column"
          aria-label="Find a column"
          bind:value={words}
        />{/if}
      <ul class="boxed">
        {#each listed.slice(0, LISTED) as { id, name, examples, kind, into, because } (id)}
          {const target = $derived(targets.find((one) => one.id === places[id]))}
          <li>
            <strong class="clip" title={name}>{name}</strong>
            <select
              aria-label="{name} goes into"
              value={places[id]}
              onchange={({ currentTarget }) => place(id, currentTarget.value)}
            >
              <option value={NEW}>A new column</option>
              <option value={OUT}>Leave it out</option>
              {#each targets as one (one.id)}<option value={one.id}>{one.name}</option>{/each}
            </select>
            <span>
              {#if because && into === places[id]}<span class={['tag', { accent: because !== 'name' }]}>
                  {REASONS[because]}
                </span>{/if}
            </span>
            <span class="clip soft small">{examples.join('; ')}</span>
            {#if target && target.kind !== kind}
              <span class="clip alert small theirs">These are {kind}, and those {target.kind}: all become text.</span>
            {:else}<span class="clip soft small theirs">{target?.examples.join('; ')}</span>{/if}
          </li>
        {/each}
        {#if listed.length > LISTED}<li class="soft">and {count(listed.length - LISTED)} more</li>{/if}
      </ul>
    {:else}
      <p class={trial.error ? 'alert wrap' : 'soft'} role="status">{trial.error || 'Comparing the columns…'}</p>
    {/if}
  </WorkDialog>
{:else}
  <Modal
    title="Stack the rows of another dataset"
    wide
    {onclose}
    onsubmit={() => (other = chosen && { project: chosen.project, dataset: chosen.dataset })}
  >
    <Candidates
      asked={found}
      none="Your library has no other dataset. Import a file, or open another project once."
      bind:chosen
    >
      {#snippet fit({ shared })}<span class={['figure', { soft: shared === 0 }]}>
          {plural(shared, 'column')} of the same name
        </span>{/snippet}
    </Candidates>
    {#snippet buttons()}
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" type="submit" disabled={!chosen}>Next</button>
    {/snippet}
  </Modal>
{/if}

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 230px 92px;
    align-items: center;
    gap: 1px 10px;
    padding: 6px 10px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .theirs {
    grid-column: span 2;
  }
  strong {
    font-weight: 600;
  }
</style>
