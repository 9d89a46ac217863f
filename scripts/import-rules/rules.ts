import { isBuiltin } from 'node:module';
import { type Edge, findCycles } from './cycles.ts';
import type { Import, Module } from './module.ts';
import { checkTables } from './tables.ts';
import { isTestCode, zoneOf } from './zone.ts';

/** What each layer may import, besides itself and `shared`. */
const MAY_IMPORT: Record<string, string[]> = {
  shared: [],
  cli: ['server/app', 'server/features', 'server/platform'],
  'server/app': ['server/features', 'server/sources', 'server/platform'],
  'server/features': ['server/sources', 'server/platform'],
  'server/sources': [],
  'server/platform': [],
  'web/app': ['web/features', 'web/ui', 'web/lib'],
  'web/features': ['web/ui', 'web/lib'],
  'web/ui': ['web/lib'],
  'web/lib': [],
};

const PLATFORM_PACKAGES = /^(node:)?(undici|https?|http2|net|tls|dgram|dns|process)(\/|$)/;
const STATEFUL_PACKAGES = /^(node:)?(kysely|pg|@photostructure|fs|timers|perf_hooks|child_process)(\/|$)/;
const REQUESTS = /^(fetch\(\)|navigator\.sendBeacon\(\)|new (XMLHttpRequest|WebSocket|EventSource)\b)/;
const CLOCKS = /^(Date\.now|performance\.now|process\.hrtime|(new Date|Date|setTimeout|setInterval)\(\))$/;

/** What would bypass the form mechanism, with the one file that may use it and what the others use. */
const FORM_MECHANISM = new Map([
  ['<form>', { home: 'web/ui/form.tsx', instead: '<Form>' }],
  ['useMutation()', { home: 'web/lib/forms/use-action.ts', instead: 'useAction, useForm or useEditForm' }],
  ['lazy()', { home: 'web/ui/lazy-part.tsx', instead: 'lazyPart' }],
]);

/** Every breach of the architecture's rules, as a line to print. `dependencies` are package.json's. */
export function findBreaches(modules: Module[], dependencies: string[]): string[] {
  const product = modules.filter(({ path }) => !isTestCode(path));
  const breaches = product.flatMap((module) => {
    const { path, imports, uses } = module;
    const reasons = [
      zoneOf(path).layer in MAY_IMPORT ? undefined : 'is in a folder that belongs to no layer',
      ...imports.map((each) => checkFileImport(path, each) ?? checkPackageImport(path, each, dependencies)),
      ...[...uses].map((use) => checkUse(path, use)),
      ...checkTables(module),
    ];
    return reasons.filter(Boolean).map((reason) => `src/${path} ${reason}`);
  });
  return [...breaches, ...checkCycles(product)];
}

function checkFileImport(path: string, { specifier, target, typeOnly }: Import): string | undefined {
  if (target === undefined || target === '../package.json') return undefined;
  const from = zoneOf(path);
  const to = zoneOf(target);
  const breach = (rule: string): string => `imports ${specifier}: ${rule}`;

  if (isTestCode(target)) return breach('only tests may import test code');
  if (![from.layer, 'shared', ...(MAY_IMPORT[from.layer] ?? [])].includes(to.layer)) {
    return breach(`${from.layer} may not import ${to.layer}`);
  }
  if (from.side !== to.side && !specifier.startsWith('#')) return breach(`write it as #${target}`);
  if (from.side === 'web' && target.startsWith('shared/api/') && !typeOnly) {
    return breach('the browser takes only `import type` from shared/api');
  }
  if (to.feature === undefined || to.feature === from.feature) return undefined;
  if (from.layer === 'web/features') return breach('web features do not import each other');
  if (to.side === 'server' && target !== `${to.feature}/index.ts`) {
    return breach("only a feature's index.ts is public");
  }
  return undefined;
}

function checkPackageImport(path: string, imported: Import, dependencies: string[]): string | undefined {
  const { specifier, target, typeOnly } = imported;
  if (target !== undefined || typeOnly) return undefined;
  const { side, layer } = zoneOf(path);
  const breach = (rule: string): string => `imports ${specifier}: ${rule}`;

  if (layer !== 'server/platform' && PLATFORM_PACKAGES.test(specifier)) {
    return breach('only server/platform reaches the network or the environment');
  }
  if (layer === 'server/sources' && STATEFUL_PACKAGES.test(specifier)) {
    return breach('sources touch no database, file or clock');
  }
  if (isBuiltin(specifier)) {
    return side === 'web' || side === 'shared' ? breach('this code runs in the browser') : undefined;
  }
  const isDependency = dependencies.some((name) => specifier === name || specifier.startsWith(`${name}/`));
  if (side !== 'web' && !isDependency) return breach('an installed server has only its `dependencies`');
  return undefined;
}

function checkUse(path: string, use: string): string | undefined {
  const { side, layer } = zoneOf(path);
  const wrapped = side === 'web' ? FORM_MECHANISM.get(use) : undefined;
  if (wrapped && path !== wrapped.home) return `uses ${use}: use ${wrapped.instead} instead`;
  if (use === 'process.env' && layer !== 'server/platform') {
    return 'uses process.env: only server/platform reads the environment';
  }
  if (REQUESTS.test(use) && layer !== 'server/platform' && layer !== 'web/lib') {
    return `uses ${use}: only server/platform and web/lib make requests`;
  }
  if (CLOCKS.test(use) && layer === 'server/sources') return `uses ${use}: sources have no clock`;
  return undefined;
}

function checkCycles(modules: Module[]): string[] {
  const files: Edge[] = [];
  const features: Edge[] = [];
  for (const { path, imports } of modules) {
    for (const { target } of imports) {
      if (target === undefined) continue;
      files.push([path, target]);
      const [from, to] = [zoneOf(path).feature, zoneOf(target).feature];
      if (from && to && from !== to) features.push([from, to]);
    }
  }
  return [
    ...findCycles(files).map((cycle) => `Files form a cycle: ${cycle.join(' → ')}`),
    ...findCycles(features).map((cycle) => `Features form a cycle: ${cycle.join(' → ')}`),
  ];
}
