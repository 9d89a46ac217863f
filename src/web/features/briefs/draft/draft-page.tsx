import { Group, Textarea, TextInput } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { BriefDraft } from '#shared/api/brief-draft.ts';
import { DEFAULT_TITLE, issueOf, judgementsIn, problemsOf } from '#shared/brief-draft.ts';
import { ISSUE_LIMITS } from '#shared/brief-issues.ts';
import { issueName } from '#shared/issue-layout.ts';
import { oneLine } from '#shared/text.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { clashIn, labelOf, reasonOf } from '#web/lib/forms/refusals.ts';
import { TLP_OPTIONS } from '#web/ui/badges.tsx';
import { BusyButton, SmallButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { Form } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { InlineError, Loaded } from '#web/ui/states.tsx';
import { BriefTabs } from '../brief-tabs.tsx';
import { IssueSheet } from '../issue/issue-sheet.tsx';
import classes from './draft.module.css';
import { IssueDialog, readershipOf } from './issue-dialog.tsx';
import { excessOf } from './line-editor.tsx';
import { Lines } from './lines.tsx';
import { shownText, type Texts, useTexts } from './use-texts.ts';

const TITLE = 'Draft of the next brief';
/** How soon a colleague's work shows. */
const REREAD_MS = 10_000;

interface PartProps {
  draft: BriefDraft;
  texts: Texts;
}

function Offers({ texts: { offers, labels, addOffer, discardOffer } }: Pick<PartProps, 'texts'>): ReactNode {
  const [offer] = offers;
  if (!offer) return null;
  return (
    <Card title="You have text that was not saved">
      <CardBody>
        <p className={classes.hint}>It clashed with a colleague's on {writtenUtc(offer.at)}.</p>
        <dl className={classes.offer}>
          {Object.entries(offer.changes).map(([name, value]) => (
            <div key={name}>
              <dt>{labels[name] ?? 'A line of an earlier issue'}</dt>
              <dd dir="auto">{shownText(value)}</dd>
            </div>
          ))}
        </dl>
        <Group gap="xs">
          <SmallButton onClick={() => addOffer(offer)}>Add it to the draft</SmallButton>
          <SmallButton onClick={() => discardOffer(offer)}>Discard it</SmallButton>
        </Group>
      </CardBody>
    </Card>
  );
}

function SaveFailure({ texts }: Pick<PartProps, 'texts'>): ReactNode {
  const { failure, labels } = texts;
  if (!failure) return null;
  const clashing = clashIn(failure)?.fields.map((name) => labelOf(name, labels));
  return (
    <div className={classes.failure}>
      <InlineError message="Your latest changes are not in the draft yet.">
        {clashing ? `A colleague has also changed: ${clashing.join(', ')}.` : reasonOf(failure, labels)}{' '}
        <SmallButton onClick={clashing ? texts.compare : () => texts.mutate()}>
          {clashing ? 'Choose what to keep' : 'Try again'}
        </SmallButton>
      </InlineError>
    </div>
  );
}

function Heading({ draft, texts }: PartProps): ReactNode {
  const { title, judgements, tlp, since } = texts.values;
  // What the box holds while that is not yet a day: it reports years such as 0002 while one is typed.
  const [unfinished, setUnfinished] = useState<string>();
  const written = judgementsIn(judgements);
  const { length } = written.join('\n');

  function typeDay(day: string): void {
    const isWhole = /^[12]\d{3}-/.test(day) && day >= '1970';
    if (isWhole) texts.change({ since: day });
    setUnfinished(isWhole ? undefined : day);
  }

  return (
    <Card>
      <CardBody>
        <div className={classes.heading}>
          <TextInput
            label="Title"
            dir="auto"
            placeholder={DEFAULT_TITLE}
            value={title}
            onChange={({ target }) => texts.change({ title: target.value })}
            error={excessOf(oneLine(title), ISSUE_LIMITS.title)}
          />
          <Picker label="Marking" data={TLP_OPTIONS} {...texts.bind('tlp')} />
          <TextInput
            type="date"
            label="First day (UTC)"
            value={unfinished ?? (since || draft.from.slice(0, 10))}
            onChange={({ target }) => typeDay(target.value)}
            onBlur={() => {
              if (unfinished === '') texts.change({ since: '' });
              setUnfinished(undefined);
            }}
          />
        </div>
        <p className={classes.hint}>{readershipOf(tlp, draft.readerCeiling)}</p>
        <Textarea
          label="Key judgements"
          description={`One on each line. ${written.length} of ${ISSUE_LIMITS.judgements}, with ${length} of ${ISSUE_LIMITS.judgementsText} characters.`}
          placeholder="What should the board conclude, and how sure are we?"
          autosize
          minRows={4}
          dir="auto"
          value={judgements}
          onChange={({ target }) => texts.change({ judgements: target.value })}
          error={excessOf(written.join('\n'), ISSUE_LIMITS.judgementsText)}
        />
      </CardBody>
    </Card>
  );
}

function savingOf({ failure, isChanged }: Texts): string {
  if (failure) return 'Not saved';
  return isChanged ? 'Saving...' : 'Saved';
}

function Editor({ draft, isStale }: { draft: BriefDraft; isStale: boolean }): ReactNode {
  const texts = useTexts(draft);
  const [issuing, setIssuing] = useState<'no' | 'asked' | 'shown'>('no');
  const issue = issueOf(draft, texts.values);
  // What is issued is read from the server, so the last keystrokes must be there first.
  if (issuing === 'asked' && !texts.isChanged) setIssuing('shown');
  else if (issuing === 'asked' && texts.error) setIssuing('no');

  const actions = (
    <>
      <span role="status" className={classes.saving} data-failed={Boolean(texts.failure) || undefined}>
        {savingOf(texts)}
      </span>
      <BusyButton
        leftSection={<IconSend size={16} aria-hidden />}
        busy={issuing === 'asked'}
        onClick={() => (clashIn(texts.failure) ? texts.compare() : setIssuing('asked'))}
      >
        Review and issue
      </BusyButton>
    </>
  );

  return (
    <Page
      title={TITLE}
      subtitle={`${issueName(draft)}. The team shares it, and it saves itself.`}
      actions={actions}
    >
      <BriefTabs />
      <div className={classes.frame}>
        <div className={classes.columns}>
          <Form form={texts} className={classes.editor} aria-label="Draft" onBlur={texts.flush}>
            <SaveFailure texts={texts} />
            {isStale && <p className={classes.hint}>Colleagues' changes can't be read just now.</p>}
            <Offers texts={texts} />
            <Heading draft={draft} texts={texts} />
            <Lines draft={draft} texts={texts} />
          </Form>
          <section className={classes.preview} aria-label="Preview">
            {/* The dialog's sheet takes the printed margins with it when it closes, so this one sets them again. */}
            <IssueSheet key={String(issuing === 'shown')} issue={issue} />
          </section>
        </div>
      </div>
      {issuing === 'shown' && (
        <IssueDialog
          issue={issue}
          problems={problemsOf(draft, texts.values)}
          readerCeiling={draft.readerCeiling}
          onClose={() => setIssuing('no')}
        />
      )}
    </Page>
  );
}

export function DraftPage(): ReactNode {
  // The editor never starts from what an earlier visit read.
  const query = useQuery({
    queryKey: ['brief-draft'],
    queryFn: briefsApi.draft,
    refetchInterval: REREAD_MS,
    gcTime: 0,
  });
  if (query.data) return <Editor draft={query.data} isStale={query.isError} />;
  return (
    <Page title={TITLE}>
      <BriefTabs />
      <Card>
        <Loaded query={query} what="the draft">
          {() => null}
        </Loaded>
      </Card>
    </Page>
  );
}
