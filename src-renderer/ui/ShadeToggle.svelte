<script lang="ts">
  import { useProject } from '../state/app.svelte.ts';

  const { project } = useProject();
</script>

<label class="check small" title="What stays unshaded is in no shown column">
  <input type="checkbox" bind:checked={project.shaded} />Shade what was taken
</label>

<style>
  label {
    flex: none;
    gap: 5px;
  }
</style>
