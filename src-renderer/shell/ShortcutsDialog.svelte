<script lang="ts">
  import { ACTIONS, type Action } from '../../src-main/host/actions.ts';
  import Modal from '../ui/Modal.svelte';
  import { shortcut } from '../words.ts';

  const { onclose }: { onclose: () => void } = $props();
  const everywhere = Object.values<Action>(ACTIONS).flatMap(({ label, key }) =>
    key ? [[label.replace('…', ''), shortcut(key)]] : [],
  );
  const GROUPS: Record<string, string[][]> = {
    Everywhere: everywhere,
    'In the grid': [
      ['Select a range', 'Shift+Arrows'],
      ['Go to the edge', shortcut('-').replace('-', 'Arrows')],
      ['Copy', shortcut('c')],
      ['Copy with headers', shortcut('C')],
      ['Column menu', 'Alt+↓'],
      ['Edit the cell', 'F2'],
      ['Rename, on the header', 'F2'],
      ['Add a note', 'Shift+F2'],
      ['Show or hide the page', 'Enter'],
    ],
    'In Review': [
      ['Approve', 'A'],
      ['Reject', 'R'],
      ['Same as another column', 'S'],
      ['Tick, to decide several', 'Space'],
      ['Tick the whole group', 'G'],
      ['Tick all', shortcut('a')],
    ],
  };
</script>

<Modal title="Keyboard shortcuts" wide {onclose}>
  <div class="groups">
    {#each Object.entries(GROUPS) as [title, keys] (title)}
      <section>
        <h3>{title}</h3>
        <dl>
          {#each keys as [label, key] (label)}<div class="row">
              <dt class="grow clip">{label}</dt>
              <dd><kbd>{key}</kbd></dd>
            </div>{/each}
        </dl>
      </section>
    {/each}
  </div>
</Modal>

<style>
  .groups {
    display: grid;
    grid-template-columns: 1.3fr 1fr;
    gap: 12px 28px;
    overflow-y: auto;
  }
  section {
    min-width: 0;
    line-height: 24px;
  }
  section:first-child {
    grid-row: span 2;
  }
</style>
