import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { sourceAddress } from './addresses.ts';
import { valuesOf } from './form-values.ts';
import { SourceForm } from './source-form.tsx';
import { WithSource } from './with-source.tsx';

export function EditPage(): ReactNode {
  return (
    <WithSource outlivesDeletion>
      {(source) => (
        <Page
          title="Edit Source"
          subject={source.name}
          back={{ label: `Back to ${source.name}`, to: sourceAddress(source.id) }}
        >
          <SourceForm key={source.id} source={source} initial={valuesOf(source)} />
        </Page>
      )}
    </WithSource>
  );
}
