import { useDebouncedValue } from '@mantine/hooks';
import { type RefObject, useEffect, useState } from 'react';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import classes from './sheet.module.css';

/** What an issue is meant to fit. */
export const ISSUE_PAGES = 2;

const [LARGEST_TYPE, SMALLEST_TYPE, TYPE_STEP] = [10, 8, 0.5];
const TYPING_PAUSE_MS = 250;

interface Fit {
  /** The size of the type on paper. */
  points: number;
  /** At most, on A4 or Letter. Absent until it has been measured. */
  pages?: number;
}

/** Lays out a copy of the sheet in columns the size of a page, which break where pages would. */
function measure(sheet: HTMLElement): Fit {
  const paper = document.createElement('div');
  paper.className = String(classes.pages);
  paper.append(...[...sheet.children].map((child) => child.cloneNode(true)));
  document.body.append(paper);
  for (let points = LARGEST_TYPE; ; points -= TYPE_STEP) {
    paper.style.fontSize = `${points}pt`;
    const pages = Math.round(paper.scrollWidth / paper.offsetWidth);
    if (pages > ISSUE_PAGES && points > SMALLEST_TYPE) continue;
    paper.remove();
    return { points, pages };
  }
}

/** The largest type in which the sheet of this issue keeps to its pages, or else the smallest. */
export function useFit(sheet: RefObject<HTMLElement | null>, issue: BriefIssue): Fit {
  const [fit, setFit] = useState<Fit>({ points: SMALLEST_TYPE });
  const [shown] = useDebouncedValue(issue, TYPING_PAUSE_MS);
  useEffect(() => {
    // A stand-in font has other widths.
    void document.fonts.ready.then(() => {
      if (shown && sheet.current) setFit(measure(sheet.current));
    });
  }, [sheet, shown]);
  return fit;
}
