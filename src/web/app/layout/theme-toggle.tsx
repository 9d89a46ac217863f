import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './theme-toggle.module.css';

const THEMES = [
  { scheme: 'light', label: 'Light', icon: IconSun },
  { scheme: 'dark', label: 'Dark', icon: IconMoon },
] as const;

export function ThemeToggle(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const current = useComputedColorScheme('light', { getInitialValueInEffect: false });

  return (
    <fieldset className={classes.toggle} aria-label="Theme">
      {THEMES.map((theme) => (
        <button
          key={theme.scheme}
          type="button"
          aria-pressed={theme.scheme === current}
          onClick={() => setColorScheme(theme.scheme)}
        >
          <theme.icon size={14} aria-hidden />
          {theme.label}
        </button>
      ))}
    </fieldset>
  );
}
