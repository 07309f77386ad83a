<script lang="ts"></script>

<span class="row legend"><span class="as-label">Label</span><span class="as-value">Value</span></span>

<style>
  .legend {
    flex: none;
    gap: 3px;
    font-size: 11.5px;
  }
  .legend span {
    padding: 0 7px;
    border-radius: 3px;
    line-height: 18px;
  }
</style>
