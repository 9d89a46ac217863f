import { Menu, Textarea } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconDots, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { DraftLine, LineMove, Wording } from '#shared/api/brief-draft.ts';
import { commentOf, wordingOf } from '#shared/brief-draft.ts';
import { ISSUE_LIMITS, ISSUE_SECTION_TITLES, ISSUE_SECTIONS } from '#shared/brief-issues.ts';
import { oneLine } from '#shared/text.ts';
import { isWithin } from '#shared/tlp.ts';
import { counted } from '#web/lib/format.ts';
import { LevelBadge, TlpLabel } from '#web/ui/badges.tsx';
import { IconButton } from '#web/ui/buttons.tsx';
import classes from './draft.module.css';
import type { Texts } from './use-texts.ts';

/** For a field's error. A text that is too long is saved, but can't be issued. */
export function excessOf(text: string, limit: number): string | undefined {
  return text.length > limit ? `${counted(text.length - limit, 'character')} too long.` : undefined;
}

export function originOf({ addedBy }: DraftLine): string {
  return addedBy ? `Added by ${addedBy}` : 'Suggested';
}

interface LineEditorProps {
  line: DraftLine;
  /** Those of its section, with itself. */
  siblings: DraftLine[];
  texts: Texts;
  onMove: (move: LineMove) => void;
}

function LineMenu({ line, texts, onMove }: Omit<LineEditorProps, 'siblings'>): ReactNode {
  const name = `wording:${line.id}`;
  return (
    <Menu position="bottom-end" shadow="md" withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <IconButton icon={IconDots} label="More" title="More" />
      </Menu.Target>
      <Menu.Dropdown>
        {ISSUE_SECTIONS.filter((section) => section !== line.section).map((section) => (
          <Menu.Item key={section} onClick={() => onMove({ section, before: null })}>
            Move to “{ISSUE_SECTION_TITLES[section]}”
          </Menu.Item>
        ))}
        {Boolean(texts.values[name]) && (
          <Menu.Item onClick={() => texts.change({ [name]: null })}>Use the original wording</Menu.Item>
        )}
        {line.address && (
          <Menu.Item component={Link} to={line.address} target="_blank">
            Open it in a new tab
          </Menu.Item>
        )}
        {line.link && (
          <Menu.Item
            component="a"
            href={line.link}
            title={line.link}
            target="_blank"
            rel="noopener noreferrer"
          >
            Open its source
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function LineEditor({ line, siblings, texts, onMove }: LineEditorProps): ReactNode {
  const place = siblings.indexOf(line);
  const [above, below] = [siblings[place - 1], siblings[place + 1]];
  const wording = wordingOf(line, texts.values);
  const comment = commentOf(line, texts.values);
  const worded = (part: keyof Wording, limit: number): ReactNode => (
    <Textarea
      autosize
      variant="unstyled"
      dir="auto"
      classNames={{ input: classes.inline }}
      data-part={part}
      aria-label={part === 'title' ? 'Headline' : 'Detail'}
      placeholder={part === 'title' ? line.title : 'Detail'}
      value={wording[part]}
      error={excessOf(oneLine(wording[part]), limit)}
      onChange={({ target }) =>
        texts.change({ [`wording:${line.id}`]: { ...wording, [part]: target.value } })
      }
    />
  );

  return (
    <li className={classes.line} aria-label={line.title}>
      <div className={classes.lineTop}>
        {line.level && <LevelBadge level={line.level} />}
        {!isWithin(line.tlp, texts.values.tlp) && <TlpLabel tlp={line.tlp} />}
        <span className={classes.origin}>{originOf(line)}</span>
        {/* They stay focusable at the ends, so that the keyboard doesn't lose its place. */}
        <IconButton
          icon={IconArrowUp}
          label="Move up"
          title="Move up"
          aria-disabled={!above}
          onClick={() => above && onMove({ before: above.id })}
        />
        <IconButton
          icon={IconArrowDown}
          label="Move down"
          title="Move down"
          aria-disabled={!below}
          onClick={() => below && onMove({ before: siblings[place + 2]?.id ?? null })}
        />
        <LineMenu line={line} texts={texts} onMove={onMove} />
        <IconButton
          icon={IconX}
          label="Leave out"
          title="Leave out"
          onClick={() => onMove({ isIn: false })}
        />
      </div>
      {worded('title', ISSUE_LIMITS.lineTitle)}
      {worded('detail', ISSUE_LIMITS.lineDetail)}
      <Textarea
        autosize
        mt={6}
        dir="auto"
        aria-label="Comment"
        placeholder="Comment: what it means for us"
        value={comment}
        error={excessOf(oneLine(comment), ISSUE_LIMITS.comment)}
        onChange={({ target }) => texts.change({ [`comment:${line.id}`]: target.value })}
      />
    </li>
  );
}
