import type { ReactElement, ReactNode } from 'react';

interface Props {
  failure?: boolean;
  children: ReactNode;
}

/** A line of text over the top of a WorldMap. */
export function MapNotice({ failure = false, children }: Props): ReactElement {
  return (
    <div className="map-notice" role={failure ? 'alert' : 'status'}>
      {children}
    </div>
  );
}
