import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { ensurePackages } from './set-up/packages.mjs';
import { ROOT, say } from './set-up/shell.mjs';
import { stopWithNpm } from './set-up/stop-with-npm.mjs';

stopWithNpm();
ensurePackages();
const { createServer } = await import('vite');

const host = '127.0.0.1';
const port = Number(process.env.PORT || 3000);
const address = `http://${host}:${port}`;
// The server refuses a write whose Origin isn't its Host, so the proxy must leave Host as it is.
const toServer = { target: `http://${host}:${port + 1}`, changeOrigin: false };

const vite = await createServer({
  configFile: join(ROOT, 'vite.config.ts'),
  server: { host, port, strictPort: true, proxy: { '/api/': toServer, '/healthz': toServer } },
});
await vite.listen();
say(`Open ${address}. The web app and the server both reload when their source changes.`);

const watch = ['node_modules/tsx/dist/cli.mjs', 'watch', '--clear-screen=false'];
const server = spawn(
  process.execPath,
  [...watch, 'src/cli/watchfloor.ts', 'serve', ...process.argv.slice(2)],
  {
    cwd: ROOT,
    stdio: 'inherit',
    env: {
      ...process.env,
      HOST: host,
      PORT: String(port + 1),
      WATCHFLOOR_URL: address,
      WATCHFLOOR_WEB_ROOT: join(ROOT, 'src/web'),
    },
  },
);
server.on('exit', (code) => process.exit(code ?? 0));
process.on('exit', () => server.kill());
