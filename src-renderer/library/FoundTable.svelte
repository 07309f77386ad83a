<script lang="ts">
  import type { Result } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { plural } from '../words.ts';
  import { openPlace } from './open-place.ts';
  import SourceLink from './SourceLink.svelte';

  const { table }: { table: Result<'search'>['tables'][number] } = $props();
  const app = useApp();
  const { preview, similar } = $derived(table);
</script>

<li class="stack">
  <div class="row">
    <h2 class="clip" title={table.context}>{table.title}</h2>
    <span class="soft small figure">{plural(table.rows, 'row')}</span>
    <span class="grow"></span>
    <SourceLink place={{ ...table, ...preview.rows[0] }} />
  </div>
  <div class="boxed">
    <table class="plain">
      <thead>
        <tr>
          {#each preview.columns as { name, matched }, at (at)}<th title={name}>
              <span class={{ 'as-label': matched }}>{name}</span>
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each preview.rows as { row, cells, matched } (row)}
          <tr>
            {#each cells as text, at (at)}
              <td
                class={{ subject: preview.columns[at]?.subject }}
                title={text}
                onclick={() => openPlace(app, { ...table, row }, preview.columns[at]?.name)}
              >
                <span class={{ 'as-value': matched.includes(at) }}>{text}</span>
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if similar.length > 0}
    <details>
      <summary class="small">{plural(similar.length, 'similar table')}</summary>
      <ul>
        {#each similar as other (other)}<li class="row">
            <span class="clip small">{other.title}</span><SourceLink place={other} />
          </li>{/each}
      </ul>
    </details>
  {/if}
</li>

<style>
  .stack {
    flex: none;
    gap: 6px;
  }
  h2 {
    font-size: 13.5px;
  }
  .boxed {
    overflow: hidden;
  }
  table {
    table-layout: fixed;
  }
  :is(th, td) span {
    margin-left: -4px;
    padding: 2px 4px;
    border-radius: 3px;
  }
  td {
    cursor: pointer;
  }
  tbody tr:hover {
    background: var(--panel);
  }
  .subject {
    font-weight: 500;
  }
  details ul {
    padding: 4px 0 0 14px;
    line-height: 22px;
  }
</style>
