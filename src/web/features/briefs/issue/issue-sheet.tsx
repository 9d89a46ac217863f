import { type CSSProperties, type ReactNode, useRef } from 'react';
import { issueName } from '#shared/issue-layout.ts';
import { PrintFrame } from '#web/ui/print-frame.tsx';
import { DraftNotes } from './draft-notes.tsx';
import { useFit } from './fit.ts';
import classes from './sheet.module.css';
import { SheetBody, type SheetProps } from './sheet-body.tsx';

/** An issue as it is read and printed. Above a draft, it says how long that is and who will be mailed. */
export function IssueSheet({ issue, isIssued }: SheetProps): ReactNode {
  const sheet = useRef<HTMLElement>(null);
  const { points, pages } = useFit(sheet, issue);
  const type = { '--type-size': `${points}pt` } as CSSProperties;
  return (
    <PrintFrame label={isIssued ? issueName(issue) : 'Draft of a brief'} tlp={issue.tlp}>
      <div className={classes.frame} style={type}>
        {!isIssued && <DraftNotes tlp={issue.tlp} pages={pages} />}
        <article ref={sheet} className={classes.sheet} aria-label={issueName(issue)}>
          <SheetBody issue={issue} isIssued={isIssued} />
        </article>
      </div>
    </PrintFrame>
  );
}
