/** The whole package also loads the grammar of every property, which takes each thread a tenth of a second. */

declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}

declare module 'css-tree/generator' {
  export { generate as default } from 'css-tree';
}
