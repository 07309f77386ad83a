import { subset } from 'semver';
import { expect, test } from 'vitest';
import lock from '../../package-lock.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };

test('every version of Node.js that the package admits is one that all its dependencies admit', () => {
  const needed = Object.entries(lock.packages).filter(
    ([, { dev, optional, engines }]) => engines?.node && !dev && !optional,
  );
  expect(needed.length).toBeGreaterThan(20);
  expect(needed.flatMap(([path, { engines }]) => (subset(manifest.engines.node, engines.node) ? [] : path))).toEqual(
    [],
  );
});
