// The engine's declarations use Node's, which TypeScript loads only when asked to.
/// <reference types="node" />

export * from './dist/src-engine/index.js';
