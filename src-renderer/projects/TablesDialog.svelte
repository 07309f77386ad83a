<!-- Imports CSV and Excel files. What a file leaves in doubt can be said here. -->
<script lang="ts">
  import type { Sources } from '../platform/platform.ts';
  import { useApp } from '../state/app.svelte.ts';
  import { importTables, pathsOf } from '../state/imports.ts';
  import type { Arguments } from '../state/project.svelte.ts';
  import WorkDialog from '../ui/WorkDialog.svelte';
  import { fileName } from '../words.ts';

  const { sources, onclose }: { sources: Sources; onclose: () => void } = $props();
  const app = useApp();
  const ENCODINGS = [
    'windows-1252',
    'windows-1250',
    'windows-1251',
    'macintosh',
    'utf-16le',
    'shift_jis',
    'gbk',
    'big5',
    'euc-kr',
  ];
  const CHOICES = {
    encoding: ['Encoding', Object.fromEntries(ENCODINGS.map((label) => [label, label]))],
    separator: ['Separator', { comma: 'Comma', semicolon: 'Semicolon', tab: 'Tab', bar: 'Bar |' }],
    decimal: ['Numbers', { point: '1,234.5', comma: '1.234,5' }],
    dateOrder: ['Dates', { dmy: 'Day first', mdy: 'Month first' }],
  } as const;
  const reading = $state<Record<string, string | undefined>>({});
  let headerRow = $state<number | null>(null);
  let files: string[] | undefined;
</script>

<WorkDialog
  title="Import CSV or Excel files"
  action="Import"
  {onclose}
  work={async (job) => {
    files ??= await pathsOf(sources, job);
    await importTables(app, { ...reading, headerRow: headerRow ?? undefined, files } as Arguments<'import'>, job);
  }}
>
  {#if Array.isArray(sources)}<p class="wrap"><strong>{sources.map(fileName).join(', ')}</strong></p>{/if}
  <p class="soft">Each file, or each sheet of a workbook, becomes a dataset. Change these only if a file needs it.</p>
  <div class="fields">
    {#each Object.entries(CHOICES) as [field, [label, options]] (field)}
      <label for="table-{field}">{label}</label>
      <select id="table-{field}" bind:value={reading[field]}>
        <option value={undefined}>{field === 'encoding' ? 'UTF-8' : 'Automatic'}</option>
        {#each Object.entries(options) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    {/each}
    <label for="table-header">Header row</label>
    <input id="table-header" type="number" min="0" placeholder="Automatic; 0 for none" bind:value={headerRow} />
  </div>
</WorkDialog>
