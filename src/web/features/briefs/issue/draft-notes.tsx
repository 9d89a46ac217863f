import { IconAlertTriangle, IconFileText, IconMail, type TablerIcon } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isWithin, type Tlp } from '#shared/tlp.ts';
import { counted } from '#web/lib/format.ts';
import { TextLink } from '#web/ui/buttons.tsx';
import classes from './draft-notes.module.css';
import { ISSUE_PAGES } from './fit.ts';
import { MAILING_LIST_ADDRESS, mailingListQuery, useEmail } from './mail-state.ts';

/** Without an icon, it is a warning. */
function Note({ icon, children }: { icon?: TablerIcon; children: ReactNode }): ReactNode {
  const Icon = icon ?? IconAlertTriangle;
  return (
    <p className={icon ? undefined : classes.warning}>
      <Icon size={16} aria-hidden />
      <span>{children}</span>
    </p>
  );
}

function LengthNote({ pages }: { pages: number }): ReactNode {
  if (pages <= ISSUE_PAGES) return <Note icon={IconFileText}>It fits on {counted(pages, 'page')}.</Note>;
  return (
    <Note>
      It may print on {pages} pages. To keep it to {ISSUE_PAGES}, remove a line or shorten the comments.
    </Note>
  );
}

/** What issuing under this marking will mail. */
function MailNote({ tlp }: { tlp: Tlp }): ReactNode {
  const [email, list] = [useEmail(), useQuery(mailingListQuery).data];
  if (!email || !list) return null;
  const link = (
    <TextLink to={MAILING_LIST_ADDRESS} inherit c="inherit" underline="always">
      mailing list
    </TextLink>
  );
  const count = list.items.filter(({ account }) => account !== 'disabled').length;
  if (count === 0) return <Note icon={IconMail}>Nobody is on the {link}.</Note>;
  const people = (
    <>
      the {counted(count, 'person', 'people')} on the {link}
    </>
  );
  if (!email.available)
    return <Note icon={IconMail}>This portal sends no email at present, so it will not reach {people}.</Note>;
  if (isWithin(tlp, email.ceiling)) return <Note icon={IconMail}>Issuing mails it to {people}.</Note>;
  return (
    <Note>
      Email carries up to TLP:{email.ceiling}, so {people} will get only a notice that it was issued.
    </Note>
  );
}

/** What the analyst should know before issuing. */
export function DraftNotes({ tlp, pages }: { tlp: Tlp; pages: number | undefined }): ReactNode {
  return (
    <div role="status" aria-label="Before you issue it" className={classes.notes} data-screen-only>
      {pages ? <LengthNote pages={pages} /> : null}
      <MailNote tlp={tlp} />
    </div>
  );
}
