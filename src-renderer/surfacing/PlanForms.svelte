<!-- The forms of a page: those that can be chosen, with their inputs, and why the others are passed over. -->
<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { plural, sentence } from '../words.ts';

  type Form = Result<'surfacePlan'>['forms'][number];

  let { forms, chosen = $bindable() }: { forms: Form[]; chosen: number } = $props();
  const ordered = $derived(forms.toSorted((a, b) => Number(a.reason !== null) - Number(b.reason !== null)));
  const nameOf = ({ kind, number }: Form): string => (kind === 'other' ? `Form ${number}` : `${sentence(kind)} form`);
</script>

{#if forms.every(({ reason }) => reason !== null)}
  <p class="alert wrap" role="alert">
    {forms.length > 0
      ? 'This page has no form that TISP will submit.'
      : 'This page has no form. One that only scripts draw cannot be read.'}
  </p>
{/if}
{#if forms.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
  <ul class="boxed" tabindex="0" aria-label="Forms">
    {#each ordered as form (form.number)}
      <li>
        {#if form.reason === null}
          <label class="check">
            <input type="radio" value={form.number} bind:group={chosen} />
            <strong>{nameOf(form)}</strong><span class="clip soft">{form.action}</span>
          </label>
          {#if form.kind === 'other'}<p class="alert small">It is not clearly a search form.</p>{/if}
          <dl>
            {#each form.inputs as { label, options, presentation }, at (at)}
              <dt class="clip" title={label}>{label}</dt>
              <dd class="soft">
                {options === null
                  ? 'A box, probed for its type or with keywords'
                  : plural(options, 'option')}{presentation ? ', left alone if it only arranges results' : ''}
              </dd>
            {/each}
          </dl>
        {:else}
          <p class="soft wrap">{nameOf(form)} is passed over: {form.reason}.</p>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  li {
    padding: 8px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  strong {
    flex: none;
    font-weight: 600;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 2px 16px;
    margin: 4px 0 0 22px;
  }
  dd {
    margin: 0;
  }
</style>
