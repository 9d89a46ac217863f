// Runs the program again and again in one process, whose code then stays loaded and compiled. See `startHost`.
import { pathToFileURL } from 'node:url';

const [node, , program] = process.argv;
const { exit } = process;
let runs = 0;

// The program ends its process shortly after it has stopped.
process.exit = () => {};
process.on('disconnect', () => exit());

process.on('message', async ({ args, env }) => {
  if (!args) return void process.emit('SIGTERM');
  process.env = env;
  process.argv = [node, program, ...args];
  await import(`${pathToFileURL(program)}?${runs++}`);
  process.removeAllListeners('SIGTERM').removeAllListeners('SIGINT').send('ended');
});
