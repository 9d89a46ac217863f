import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './app/theme.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { watchClicks } from './lib/forms/second-click.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no element with the id "root".');

watchClicks();
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
