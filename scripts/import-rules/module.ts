import { posix } from 'node:path';
import { type Argument, type ArrayExpressionElement, type Expression, parseSync, Visitor } from 'oxc-parser';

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
  tables: TableUse[];
}

interface TableUse {
  name: string;
  isRead: boolean;
}

const READS = /^(selectFrom|\w*[jJ]oin|from|using)$/;
const WRITES = /^(insertInto|replaceInto|mergeInto|updateTable|deleteFrom|table)$/;
const TABLE_IN_SQL = /\b(delete\s+from|from|join|into|update)\s+"?(\w+)/gi;

export function readModule(path: string, source: string): Module {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path} cannot be parsed: ${errors[0].message}`);

  const imports: Import[] = [];
  const uses = new Set<string>();
  const tables: TableUse[] = [];
  function addSql(text: string): void {
    for (const [, verb = '', name = ''] of text.matchAll(TABLE_IN_SQL)) {
      tables.push({ name, isRead: /^(from|join)$/i.test(verb) });
    }
  }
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
    CallExpression({ callee, arguments: [first] }) {
      uses.add(`${nameOf(callee)}()`);
      const method = nameOf(callee).split('.').at(-1) ?? '';
      for (const text of textsOf(first)) {
        const name = text.split(' ')[0] ?? '';
        if (READS.test(method) || WRITES.test(method)) tables.push({ name, isRead: READS.test(method) });
        if (method === 'raw') addSql(text);
      }
    },
    TaggedTemplateExpression({ tag, quasi }) {
      if (nameOf(tag) === 'sql') for (const text of textsOf(quasi)) addSql(text);
    },
    // A search table is passed to the engine by name.
    Literal({ value }) {
      if (typeof value === 'string' && value.endsWith('_search')) tables.push({ name: value, isRead: true });
    },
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
  return { path, imports, uses, tables };
}

function textsOf(node: Argument | ArrayExpressionElement | undefined): string[] {
  if (node?.type === 'ArrayExpression') return node.elements.flatMap(textsOf);
  if (node?.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.raw);
  return node?.type === 'Literal' && typeof node.value === 'string' ? [node.value] : [];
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
