<!-- What fills one wanted column on one site. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { useProject } from '../state/app.svelte.ts';

  const { site, at }: { site: Result<'gathering'>['sites'][number]; at: number } = $props();
  const { app } = useProject();
  const [EMPTY, TEACH] = ['(empty)', '(teach)'];
  const {
    column = '',
    from = [],
    offers = [],
    because = null,
  } = $derived<Partial<(typeof site)['columns'][number]>>(site.columns[at] ?? {});
  const [first] = $derived(from);
  const [offer] = $derived(offers);
  const others = $derived(site.all.filter(({ id }) => !offers.some((one) => one.id === id)));

  const confirm = (id: string | null | undefined): Promise<unknown> =>
    app.decide('confirmMatch', { dataset: site.dataset.id, column, from: id });

  /** A taught column of the wanted name is found by that name, unless something else has been confirmed. */
  async function teach(): Promise<void> {
    const start = { column, dataset: site.dataset.id, page: site.page.name, content: site.page.content };
    if (because === 'person') await confirm(undefined);
    app.overlays.dialog = { kind: 'teach', start, back: { kind: 'gather' } };
  }
</script>

<div class="stack">
  <select
    aria-label="{column} on {site.site}"
    class={{ alert: because === null }}
    value={first?.id ?? (because ? EMPTY : '')}
    onchange={({ currentTarget: { value } }) => (value === TEACH ? teach() : confirm(value === EMPTY ? null : value))}
  >
    {#if because === null}<option value="" disabled>Not found</option>{/if}
    <option value={TEACH}>Teach it by example…</option>
    <option value={EMPTY}>Leave it empty</option>
    {#each [...offers, ...others] as { id, name, examples } (id)}<option value={id}>
        {name}{id === first?.id ? '' : `: ${examples[0] ?? ''}`}
      </option>{/each}
  </select>
  {#if first}
    <span class="clip soft small" title={first.examples.join('\n')}>{first.examples.join('; ')}</span>
  {:else if offer}
    <button type="button" class="link small" title={offer.examples.join('\n')} onclick={() => confirm(offer.id)}>
      <span class="clip">Use "{offer.name}": {offer.examples[0]}</span>
    </button>
  {/if}
</div>

<style>
  .stack {
    gap: 3px;
    max-width: 260px;
  }
  select {
    height: 24px;
  }
</style>
