import type { ReactNode } from 'react';
import { ShownOnce } from '#web/ui/shown-once.tsx';

export function RecoveryCodeList({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  return (
    <ShownOnce secret={codes.join('\n')} onDone={onDone}>
      Keep these recovery codes somewhere safe, apart from your phone. Each stands in for the app's code one
      time. They are shown only now.
    </ShownOnce>
  );
}
