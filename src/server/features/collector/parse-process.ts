import { parseForParent } from './replies.ts';

process.on('message', async (parsing: Parameters<typeof parseForParent>[0]) =>
  process.send?.(await parseForParent(parsing)),
);
