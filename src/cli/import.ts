import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { importOpml } from '#server/features/collector/index.ts';
import { importFirebaseUsers, importFirestore } from '#server/features/moving-in/index.ts';
import { importWatches } from '#server/features/watch-import/index.ts';
import { wordProblemsPlainly } from '#server/platform/plain-problems.ts';
import type { Portal } from '#server/reactions.ts';
import { DATE_ORDERS, type ImportResult, type SpreadsheetOptions } from '#shared/api/imports.ts';
import { NEWS_COLLECTIONS, type NewsCollection } from '#shared/feeds/collections.ts';
import { FIRESTORE_COLLECTIONS, type FirestoreCollection } from '#shared/firestore-collections.ts';
import { oneLine } from '#shared/text.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from '#shared/watchlist.ts';
import { withPlatform } from './with-platform.ts';

interface Result extends ImportResult {
  unchanged?: number;
  /** When `problems` lists only some. */
  problemCount?: number;
}

type Importer<Options> = (
  portal: Portal,
  file: Buffer,
  options: Options & { dryRun: boolean; fileName: string },
) => Promise<Result>;

/** Unlike 1, it says that all that could be read was imported. */
const EXIT_WITH_PROBLEMS = 2;

export function importCommand(): Command {
  const command = new Command('import').description(
    `import a file; exits with ${EXIT_WITH_PROBLEMS} if a part of it has problems`,
  );
  for (const kind of [firestore(), firebaseUsers(), opml(), ...WATCH_COLLECTIONS.map(watches)])
    command.addCommand(kind);
  return command;
}

function firestore(): Command {
  const collection = new Option('--collection <name>', "for a file that doesn't name its collection");
  return kindOfFile<{ collection?: FirestoreCollection }>('firestore', 'Document', importFirestore)
    .description('articles, feeds and roles from a JSON export of Firestore')
    .addOption(collection.choices(FIRESTORE_COLLECTIONS));
}

function firebaseUsers(): Command {
  const importer: Importer<{ hashConfig?: string; withoutPasswords?: true }> = async (
    { db },
    file,
    options,
  ) => {
    const { hashConfig, withoutPasswords, dryRun, fileName } = options;
    if (!hashConfig && !withoutPasswords) {
      throw new Error(
        'Passwords need the "Password hash parameters" from the Firebase console (Authentication, Users). ' +
          'Save them in a file and name it with --hash-config, or pass --without-passwords.',
      );
    }
    return importFirebaseUsers(db, file, {
      hashParameters: hashConfig ? await read(hashConfig) : null,
      dryRun,
      fileName,
    });
  };
  return kindOfFile('firebase-users', 'Account', importer)
    .description('accounts, with roles and passwords, from `firebase auth:export`')
    .option(
      '--hash-config <file>',
      "the project's password hash parameters, as the Firebase console shows them",
    )
    .addOption(new Option('--without-passwords', 'bring no passwords').conflicts('hashConfig'));
}

function opml(): Command {
  const collection = new Option('--collection <name>', "for the feeds that the file doesn't place");
  return kindOfFile<{ collection: NewsCollection }>('opml', 'Row', importOpml)
    .description("a feed reader's feeds, as sources")
    .addOption(collection.choices(NEWS_COLLECTIONS).default('cyber_news'));
}

function watches(collection: WatchCollection): Command {
  const dateOrder = new Option('--date-order <order>', 'how to read 03/04/2026');
  const importer: Importer<SpreadsheetOptions> = (portal, file, options) =>
    importWatches(portal, collection, file, options);
  return kindOfFile(collection, 'Row', importer)
    .description(`${collection} to watch, from CSV, TSV or XLSX`)
    .option(
      '--mapping <fields>',
      'the field of each column, empty for an unused one: name,,latitude,longitude',
    )
    .option('--encoding <name>', 'of a text that is neither Unicode nor windows-1252, such as windows-1250')
    .addOption(dateOrder.choices(DATE_ORDERS));
}

/** `unit` is what a problem's number counts. */
function kindOfFile<Options>(name: string, unit: string, importer: Importer<Options>): Command {
  return new Command(name)
    .argument('<file>')
    .option('--dry-run', 'say what would be imported, and store nothing', false)
    .action(async (path: string, options: Options & { dryRun: boolean }) => {
      wordProblemsPlainly();
      const file = await read(path);
      await withPlatform(async (portal) => {
        report(await importer(portal, file, { ...options, fileName: basename(path) }), unit, options.dryRun);
      });
    });
}

function read(path: string): Promise<Buffer> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') throw new Error(`There is no file ${path}.`);
    throw new Error(error.code === 'EISDIR' ? `${path} is a folder. Name a file.` : error.message);
  });
}

function report(
  { added, updated, unchanged, problems, problemCount }: Result,
  unit: string,
  dryRun: boolean,
): void {
  for (const { row, message } of problems) {
    // The file's own text must not drive the terminal.
    console.log(`${row > 0 ? `${unit} ${row}: ` : ''}${oneLine(message)}`);
  }
  const counts = { added, updated, unchanged, problems: problemCount ?? problems.length };
  const summary = Object.entries(counts).flatMap(([name, count]) =>
    count === undefined ? [] : `${name} ${count}`,
  );
  console.log(`${dryRun ? 'Dry run, nothing stored' : 'Imported'}: ${summary.join(', ')}.`);
  if (problems.length > 0) process.exitCode = EXIT_WITH_PROBLEMS;
}
