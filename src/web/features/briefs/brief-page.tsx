import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Brief } from '#shared/api/briefs.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import { Page } from '#web/ui/page.tsx';
import { PrintButton } from '#web/ui/print-button.tsx';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { TlpLabel } from '#web/ui/tlp-label.tsx';
import classes from './brief.module.css';
import { PeriodPicker, useBriefQuery } from './period-picker.tsx';
import { SectionCard } from './section-card.tsx';

function BriefSheet({ brief }: { brief: Brief }): ReactNode {
  return (
    <PrintFrame label="Daily Brief" tlp={brief.tlp}>
      <p className={classes.span}>
        <TlpLabel tlp={brief.tlp} /> From {writtenUtc(brief.from)} to {writtenUtc(brief.to)}
      </p>
      <div className={classes.sections}>
        {brief.sections.map((section) => (
          <SectionCard key={section.id} section={section} />
        ))}
      </div>
    </PrintFrame>
  );
}

export function BriefPage(): ReactNode {
  const query = useBriefQuery();
  const brief = useQuery({
    queryKey: ['brief', query],
    queryFn: () => api.brief(query),
    placeholderData: keepPreviousData,
  });

  return (
    <Page
      title="Daily Brief"
      subtitle="What is open, what arrived or worsened, and what we wrote."
      subject={query.date && writtenUtc(query.date)}
      actions={brief.data && <PrintButton />}
    >
      <PeriodPicker />
      <Loaded query={brief} loading="Loading the brief..." failed="Failed to load the brief.">
        {(data) => <BriefSheet brief={data} />}
      </Loaded>
    </Page>
  );
}
