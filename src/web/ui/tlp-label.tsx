import type { ReactNode } from 'react';
import type { Tlp } from '#shared/tlp.ts';
import classes from './tlp-label.module.css';

/** FIRST's colours for TLP 2.0, which always stand on black. */
export const TLP_COLOURS: Record<Tlp, string> = {
  CLEAR: '#ffffff',
  GREEN: '#33ff00',
  AMBER: '#ffc000',
  'AMBER+STRICT': '#ffc000',
  RED: '#ff2b2b',
};

export function TlpLabel({ tlp }: { tlp: Tlp }): ReactNode {
  return (
    <span className={classes.label} style={{ color: TLP_COLOURS[tlp] }}>
      TLP:{tlp}
    </span>
  );
}
