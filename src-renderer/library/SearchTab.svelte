<script lang="ts">
  import SearchIcon from '@lucide/svelte/icons/search';
  import { useApp } from '../state/app.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { plural } from '../words.ts';
  import FoundTable from './FoundTable.svelte';
  import { openPlace } from './open-place.ts';
  import Question from './Question.svelte';
  import SourceLink from './SourceLink.svelte';

  const app = useApp();
  const { library } = app;
  const STEP = 10;
  const words = $derived(library.words.trim());
  let limit = $derived((void words, STEP));
  const found = library.query('search', () => (words ? { words, limit } : undefined));
  const about = library.query('properties', () => (words ? { entity: words } : undefined));
  const { answers = [], moreAnswers = 0, tables = [], note = null } = $derived({ ...found.value });
  const properties = $derived(about.value?.properties ?? []);
</script>

<Question
  label="Search all projects"
  hint="A topic, a name, or a name and a column, as in: latte calories"
  bind:value={library.words}
/>
{#if found.error}
  <Empty icon={SearchIcon} title="This cannot be searched" text={found.error} />
{:else if !found.value}
  <Empty
    icon={SearchIcon}
    title="Search all your datasets"
    text="Tables are found by their titles, their columns and their cells. Name a row and a column to get that one value."
  />
{:else if tables.length === 0}
  <Empty icon={SearchIcon} title="Nothing found" text={note ?? ''} />
{:else}
  <div class="split" aria-busy={found.busy}>
    <div class="stack grow results">
      {#if answers.length > 0}
        <section class="boxed answers" aria-label="Answers">
          {#each answers as answer (answer)}
            <div class="answer">
              <p class="wrap">
                {#if !answer.exact}<span class="tag alert">Closest match</span>{/if}
                <strong>{answer.entity}</strong>
                {#if answer.qualifier}<span class="soft">({answer.qualifier})</span>{/if}
                <span class="as-label">{answer.attribute}</span>
                <span class="as-value">{answer.value}</span>
              </p>
              <SourceLink place={answer} column={answer.attribute} />
            </div>
          {/each}
          {#if moreAnswers > 0}<p class="soft small">
              And {plural(moreAnswers, 'more cell')}. Add a word to tell them apart.
            </p>{/if}
        </section>
      {/if}
      <ol class="stack" aria-label="Tables">
        {#each tables as table (table)}<FoundTable {table} />{/each}
      </ol>
      {#if tables.length === limit}<div><button onclick={() => (limit += STEP)}>Show more</button></div>{/if}
    </div>
    {#if properties.length > 0}
      <section class="about" aria-labelledby="about" aria-busy={about.busy}>
        <h2 id="about" class="clip">About "{about.answered?.entity}"</h2>
        <ul>
          {#each properties as property (property)}
            <li>
              <button
                class="quiet"
                title="{property.value ?? property.attribute}&#10;{property.page}"
                onclick={() => openPlace(app, property, property.attribute)}
              >
                <span class="clip soft">{property.attribute}</span><span class="clip">
                  {property.value ?? 'A table'}
                </span>
              </button>
            </li>
          {/each}
        </ul>
        {#if about.value?.note}<p class="soft small">{about.value.note}</p>{/if}
      </section>
    {/if}
  </div>
{/if}

<style>
  .results,
  ol {
    flex: none;
    gap: 22px;
  }
  .results {
    flex: 1;
    padding: 16px;
    overflow-y: auto;
  }
  .answers {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 10px;
    padding: 12px 14px;
    background: var(--panel);
  }
  .answer p {
    font-size: 14px;
    line-height: 24px;
    white-space: pre-line;
  }
  .answer :is(.as-label, .as-value) {
    padding: 2px 6px;
    border-radius: 3px;
  }
  strong,
  .answer .as-value {
    font-weight: 600;
  }
  .about {
    flex: 0 0 30%;
    min-width: 0;
    padding: 16px 8px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  .about :is(h2, p) {
    padding: 0 8px 6px;
    font-size: 13.5px;
  }
  .about button {
    display: grid;
    grid-template-columns: 2fr 3fr;
    width: 100%;
    height: 26px;
    padding: 0 8px;
    text-align: left;
  }
</style>
