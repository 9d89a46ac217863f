import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { precompress } from './scripts/build/precompress.ts';

export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL('src/web', import.meta.url)),
  // Compressing is the slowest step, and a scratch build for browser tests can do without it.
  plugins: [react(), mode !== 'scratch' && precompress()],
  // The server puts a fresh nonce in its place in every response.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: fileURLToPath(new URL('dist/web', import.meta.url)),
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    // The content security policy allows no data: fonts or scripts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
  },
}));
