import { IconSparkles } from '@tabler/icons-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { BriefDraft, DraftLine, LineMove, Suggested } from '#shared/api/brief-draft.ts';
import { commentOf, wordingOf } from '#shared/brief-draft.ts';
import { ISSUE_LIMITS, ISSUE_SECTION_TITLES, ISSUE_SECTIONS } from '#shared/brief-issues.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { useReread } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { Badge, DottedList } from '#web/ui/badges.tsx';
import { BusyButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import { Empty, Loading } from '#web/ui/states.tsx';
import classes from './draft.module.css';
import { LineEditor, originOf } from './line-editor.tsx';
import type { Texts } from './use-texts.ts';

function outcomeOf({ added, leftOut }: Suggested): string {
  if (added + leftOut === 0) return 'Nothing else of weight was found.';
  const waiting =
    leftOut > 0 ? ` ${counted(leftOut, 'more line waits', 'more lines wait')} under “Left out”.` : '';
  return `${counted(added, 'line')} added.${waiting}`;
}

interface LeftOutProps {
  lines: DraftLine[];
  texts: Texts;
  onPutBack: (id: string) => void;
}

function LeftOut({ lines, texts, onPutBack }: LeftOutProps): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Card title="Left out" actions={<Badge>{lines.length}</Badge>}>
      <ul className={classes.leftOut}>
        {lines.map((line) => {
          const { title, detail } = wordingOf(line, texts.values);
          return (
            <li key={line.id} aria-label={line.title}>
              <div>
                <bdi>{title || line.title}</bdi>
                <p>
                  <DottedList items={[detail, originOf(line), commentOf(line, texts.values)]} />
                </p>
              </div>
              <SmallButton flex="none" onClick={() => onPutBack(line.id)}>
                Put in
              </SmallButton>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

/** The draft's lines by section, and those that are left out. */
export function Lines({ draft, texts }: { draft: BriefDraft; texts: Texts }): ReactNode {
  const reread = useReread('brief-draft');
  const moving = useAction({
    send: ({ id, ...move }: LineMove & { id: string }) => briefsApi.moveLine(id, move),
    overlaps: true,
    onSuccess: reread,
    onError: noticeFailure('The line was not moved.', reread),
  });
  const suggesting = useAction({
    send: briefsApi.suggest,
    onSuccess: (suggested, isFirst) => {
      if (!isFirst) showNotice({ message: outcomeOf(suggested), seconds: 6 });
      return reread();
    },
    onError: noticeFailure('No lines could be suggested.', reread),
  });
  // Once for each opening, and not again because a colleague issues the draft while it is open.
  const onOpen = useEffectEvent(() => void (draft.hasSuggestions || suggesting.mutate(true)));
  useEffect(() => onOpen(), []);

  const included = draft.lines.filter(({ isIn }) => isIn);
  const actions = (
    <div className={classes.tools}>
      <Badge tone={included.length > ISSUE_LIMITS.lines ? 'warning' : undefined}>
        {included.length} of {ISSUE_LIMITS.lines}
      </Badge>
      <BusyButton
        variant="default"
        size="xs"
        leftSection={<IconSparkles size={14} aria-hidden />}
        busy={suggesting.isPending}
        onClick={() => suggesting.mutate(false)}
      >
        Suggest lines
      </BusyButton>
    </div>
  );

  return (
    <>
      <Card title="Lines" actions={actions}>
        {draft.staleSince && (
          <p className={classes.stale}>
            Nothing since {writtenUtc(draft.staleSince)} has been suggested. Press “Suggest lines” to bring in
            what has happened, in place of suggestions that nobody has touched.
          </p>
        )}
        {ISSUE_SECTIONS.map((section) => {
          const siblings = included.filter((line) => line.section === section);
          if (siblings.length === 0) return null;
          return (
            <div key={section} className={classes.section}>
              <h3>{ISSUE_SECTION_TITLES[section]}</h3>
              <ul aria-label={ISSUE_SECTION_TITLES[section]}>
                {siblings.map((line) => (
                  <LineEditor
                    key={line.id}
                    line={line}
                    siblings={siblings}
                    texts={texts}
                    onMove={(move) => moving.mutate({ id: line.id, ...move })}
                  />
                ))}
              </ul>
            </div>
          );
        })}
        {included.length === 0 &&
          (suggesting.isPending ? (
            <Loading message="Looking for the weightiest items..." />
          ) : (
            <Empty message="No lines yet.">
              <p>Press “Add to brief” on a story, incident, article or entity.</p>
            </Empty>
          ))}
        {draft.heldBack > 0 && (
          <p className={classes.note}>
            Held back: {counted(draft.heldBack, 'line')} whose source someone has since restricted,
            unpublished or deleted.
          </p>
        )}
      </Card>
      <LeftOut
        lines={draft.lines.filter(({ isIn }) => !isIn)}
        texts={texts}
        onPutBack={(id) => moving.mutate({ id, isIn: true, before: null })}
      />
    </>
  );
}
