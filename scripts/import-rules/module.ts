import { posix } from 'node:path';
import { type Expression, parseSync, Visitor } from 'oxc-parser';

export interface Import {
  specifier: string;
  /** The imported file's path from src/, or undefined for a package. */
  target: string | undefined;
  typeOnly: boolean;
}

export interface Module {
  /** From src/, with forward slashes. */
  path: string;
  imports: Import[];
  /** What the code reaches without an import: `process.env`, `fetch()`, `new Date()`, `<form>`. */
  uses: Set<string>;
}

export function readModule(path: string, source: string): Module {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path} cannot be parsed: ${errors[0].message}`);

  const imports: Import[] = [];
  const uses = new Set<string>();
  function addImport(from: Expression | null, kind?: string | null): void {
    if (from?.type !== 'Literal' || typeof from.value !== 'string') return;
    imports.push({ specifier: from.value, target: resolve(path, from.value), typeOnly: kind === 'type' });
  }

  new Visitor({
    ImportDeclaration: (node) => addImport(node.source, node.importKind),
    ExportNamedDeclaration: (node) => addImport(node.source, node.exportKind),
    ExportAllDeclaration: (node) => addImport(node.source, node.exportKind),
    ImportExpression: (node) => addImport(node.source),
    TSImportType: (node) => addImport(node.source, 'type'),
    MemberExpression: (node) => uses.add(nameOf(node)),
    CallExpression: (node) => uses.add(`${nameOf(node.callee)}()`),
    NewExpression: (node) => uses.add(`new ${nameOf(node.callee)}${node.arguments.length ? '' : '()'}`),
    JSXOpeningElement({ name }) {
      if (name.type === 'JSXIdentifier') uses.add(`<${name.name}>`);
    },
    VariableDeclarator({ id, init }) {
      if (id.type !== 'ObjectPattern' || !init) return;
      for (const property of id.properties) {
        if (property.type !== 'Property' || property.key.type !== 'Identifier') continue;
        uses.add(`${nameOf(init)}.${property.key.name}`);
      }
    },
  }).visit(program);
  return { path, imports, uses };
}

function resolve(importer: string, specifier: string): string | undefined {
  if (specifier.startsWith('#')) return specifier.slice(1);
  if (specifier.startsWith('.')) return posix.join(posix.dirname(importer), specifier);
  return undefined;
}

/** The dotted name of an expression. `window.fetch` and `fetch` are the same thing. */
function nameOf(node: Expression): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed) return '?';
  return `${nameOf(node.object)}.${node.property.name}`.replace(/^(globalThis|window)\./, '');
}
