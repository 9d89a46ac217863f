import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  // Mantine's default shades fail WCAG contrast under white text.
  primaryShade: 9,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  // A screen reader says why a field was refused, wherever the keyboard is.
  components: { InputError: { defaultProps: { role: 'alert', fz: 'xs' } } },
  colors: {
    dark: [
      '#e3e9f2',
      '#b9c4d4',
      '#97a5ba',
      '#6b7a90',
      '#2f3e55',
      '#202c3e',
      '#151f2f',
      '#0f1724',
      '#0c121d',
      '#090e17',
    ],
  },
  headings: {
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.375rem', lineHeight: '1.3' },
      h2: { fontSize: '0.9375rem', lineHeight: '1.4' },
      h3: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
});

const sharedColours = {
  '--mantine-color-body': 'var(--wf-card)',
  '--mantine-color-text': 'var(--wf-text)',
  '--mantine-color-dimmed': 'var(--wf-dimmed)',
  '--mantine-color-placeholder': 'var(--wf-dimmed)',
  '--mantine-color-anchor': 'var(--wf-accent)',
  '--mantine-color-error': 'var(--wf-error)',
  '--mantine-color-default-color': 'var(--wf-text)',
  '--mantine-color-default-border': 'var(--wf-control-line)',
};

/** Points Mantine's own colours at those of theme.css. */
export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: sharedColours,
  dark: sharedColours,
});
