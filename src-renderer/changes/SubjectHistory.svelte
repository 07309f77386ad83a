<!-- The values of one subject in each snapshot, with those that changed first. -->
<script lang="ts" module>
  export interface Subject {
    page: string;
    subject: string;
  }
</script>

<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import { when } from '../words.ts';

  const { subject }: { subject: Subject } = $props();
  const { project } = useProject();
  const loaded = project.query('subjectHistory', () => subject);
  const varies = ({ values }: { values: (string | null)[] }): number => Number(new Set(values).size > 1);
  const columns = $derived(loaded.value?.columns.toSorted((a, b) => varies(b) - varies(a)) ?? []);
</script>

<p class="row head"><strong class="clip">{subject.subject || subject.page}</strong></p>
<!-- svelte-ignore a11y_no_noninteractive_tabindex (it is scrolled by keyboard) -->
<div class="values" tabindex="0" role="group" aria-label="Its values" aria-busy={loaded.busy}>
  {#if loaded.error}<p class="row head soft">{loaded.error}</p>{/if}
  <table class="plain">
    <thead>
      <tr>
        <th>Column</th>
        {#each loaded.value?.captures ?? [] as { snapshot, at } (snapshot)}<th title={when(at)}>
            Snapshot {snapshot}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each columns as { name, values } (name)}
        <tr>
          <td class="soft" title={name}>{name}</td>
          {#each values as value, at (at)}
            <td title={value}>
              {#if at > 0 && value !== values[at - 1]}<mark>{value ?? '(empty)'}</mark>{:else}{value}{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .head {
    flex: none;
    height: 45px;
    padding: 0 10px;
    border-bottom: 1px solid var(--edge);
    background: var(--panel);
  }
  strong,
  mark {
    font-weight: 600;
  }
  .values {
    flex: 1;
    overflow: auto;
    outline-offset: -2px;
  }
  table.plain td {
    max-width: 120px;
  }
  mark {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
