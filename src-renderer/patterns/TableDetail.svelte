<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';
  import Legend from '../ui/Legend.svelte';
  import SavedPage from '../ui/SavedPage.svelte';
  import { count, plural, sentence } from '../words.ts';
  import Diagram from './Diagram.svelte';
  import { wholeSketch } from './sketch-diff.ts';
  import type { Table } from './tables.ts';

  const { table, oncorrect }: { table: Table; oncorrect: () => void } = $props();
  const { app, project } = useProject();
  const detail = project.query('table', () => ({ id: table.id }));
  const verdicts = project.query('tables', () => (table.pattern?.kind ? { only: table.id } : undefined));
  const verdict = $derived(verdicts.value?.tables.find(({ id }) => id === table.id));
  const SHOWN_LABELS = 500;
  const SOURCES = {
    siblings: 'Comparing pages',
    markup: 'Its markup alone',
    guess: 'A guess from its text',
    person: 'Your correction',
  };
  const KINDS = {
    relational: 'A record in each row',
    entity: 'Labels with a value beside each',
    matrix: 'Each value has a row label and a column label',
    layout: '',
  };
  let notation = $state(false);

  const facts = $derived.by(() => {
    if (!table.pattern) return [['Pages', count(table.pages), '']];
    const { source, siblingMatch, templateMatch, confidence } = table.pattern.evidence;
    if (table.pattern.text)
      return [
        ['Pages', count(table.pages), ''],
        ['Labels from', table.pattern.text === 'picked' ? 'Your click' : SOURCES[source], ''],
      ];
    const { kind, headerRows } = table.pattern;
    return [
      ['Pages', count(table.pages), ''],
      ['Kind', verdict?.hidden ? 'Hidden' : sentence(kind ?? ''), kind ? KINDS[kind] : ''],
      ...(kind === 'entity' ? [] : [['Header', headerRows === 0 ? 'None' : plural(headerRows, 'row'), '']]),
      confidence === undefined || source === 'person'
        ? [
            'Sibling match',
            siblingMatch === null ? 'None' : `${siblingMatch}%`,
            'How much of this table is the same from page to page',
          ]
        : [
            'Certainty',
            `${Math.floor(confidence)}%`,
            'It has no sibling, so its kind and header are judged from its looks',
          ],
      [
        'Template match',
        source === 'person' ? 'Set by you' : `${templateMatch}%`,
        'How well its cells fit the template',
      ],
      ['Template', table.pattern.template || 'None', '1: labels along the top. 2: down the side. 3: both.'],
      ['Labels from', SOURCES[verdict?.source ?? source], ''],
    ];
  });
</script>

<div class="view detail">
  <div class="row">
    <h2 class="grow clip" title={table.name}>{table.name}</h2>
    {#if table.pattern?.text}<span class="soft">Click any text on the page to make it a column</span>{:else}
      {#if verdict}
        <button
          title="{verdict.hidden ? 'Shows' : 'Hides'} its columns"
          onclick={() => app.decide('overrule', { table: table.id, kind: verdict.hidden ? verdict.kind : 'layout' })}
        >
          {verdict.hidden ? 'It holds data' : 'It is only layout'}
        </button>
      {/if}
      <button class={{ primary: !table.pattern }} disabled={table.pages === 0} onclick={oncorrect}>
        {table.pattern ? 'Correct this table…' : 'Bring it back…'}
      </button>{/if}
  </div>
  {#if table.pattern?.context}<p class="clip soft context" title={table.pattern.context}>
      Under: {table.pattern.context}
    </p>{/if}
  <dl class="row">
    {#each facts as [name, value, hint] (name)}<div title={hint}>
        <dt class="soft small">{name}</dt>
        <dd class="figure clip">{value}</dd>
      </div>{/each}
    {#if !table.pattern}<div class="grow">
        <dt class="soft small">Why it was set aside</dt>
        <dd>{table.summary}</dd>
      </div>{:else if table.pattern.hiddenBecause}<div class="grow">
        <dt class="soft small">Why it is hidden at first</dt>
        <dd>{sentence(table.pattern.hiddenBecause)}</dd>
      </div>{/if}
  </dl>
  <div class="split body">
    {#if table.pattern}
      <div class="stack drawing">
        <div class="row tabs">
          <button class="quiet" aria-pressed={!notation} onclick={() => (notation = false)}>Diagram</button>
          <button class="quiet" aria-pressed={notation} onclick={() => (notation = true)}>Notation and paths</button>
          <span class="grow"></span>
          {#if !notation}<Legend />{/if}
        </div>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long pattern is scrolled by keyboard) -->
        <div class="stack scroll" tabindex="0" role="group" aria-label="The pattern" aria-busy={detail.busy}>
          {#if notation}
            {#if table.paths.length > 0}<h3>Paths</h3>
              <ul>
                {#each table.paths as path (path)}<li><code class="wrap">{path}</code></li>{/each}
              </ul>{/if}
            <h3>Pattern</h3>
            <pre class="wrap">{table.pattern.notation}</pre>
            <p class="soft small">V[…] is a value, (…)? is optional, and (…)+ repeats.</p>
          {:else if detail.value?.sketch}
            <Diagram blocks={wholeSketch(detail.value.sketch, SHOWN_LABELS)} />
          {/if}
        </div>
      </div>
    {/if}
    {#if detail.value?.example}
      <SavedPage
        caption="On a page"
        pickable={Boolean(table.pattern?.text)}
        page={{ ...detail.value.example, table: detail.answered?.input.id }}
      />
    {/if}
  </div>
</div>

<style>
  .detail {
    gap: 12px;
    padding: 14px 20px 20px;
  }
  .context {
    flex: none;
    margin-top: -10px;
  }
  dl {
    flex-wrap: wrap;
    align-items: start;
    gap: 8px 28px;
    padding-bottom: 12px;
    border-bottom: 1px solid var(--line);
  }
  dt {
    white-space: nowrap;
  }
  dd {
    max-width: 100%;
    font-weight: 500;
  }
  dl > div {
    min-width: 0;
  }
  .body {
    gap: 20px;
  }
  .drawing {
    flex: 0 0 46%;
  }
  .tabs {
    flex: none;
    gap: 2px;
    overflow: hidden;
  }
  .tabs button {
    outline-offset: -2px;
  }
  .scroll {
    overflow-y: auto;
  }
  pre {
    white-space: pre-wrap;
  }
</style>
