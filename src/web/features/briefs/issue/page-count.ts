import { type RefObject, useEffect, useState } from 'react';
import type { BriefIssue } from '#shared/api/brief-issues.ts';
import classes from './sheet.module.css';

/** Lays out a copy of the sheet in columns the size of a page, which break where pages would. */
function countPages(sheet: HTMLElement): number {
  const pages = document.createElement('div');
  pages.className = String(classes.pages);
  pages.append(...[...sheet.children].map((child) => child.cloneNode(true)));
  sheet.after(pages);
  const count = Math.round(pages.scrollWidth / pages.offsetWidth);
  pages.remove();
  return count;
}

/** How many pages the sheet takes at most, on A4 or Letter. Without an issue, nothing is counted. */
export function usePageCount(sheet: RefObject<HTMLElement | null>, issue?: BriefIssue): number | undefined {
  const [pages, setPages] = useState<number>();
  useEffect(() => {
    if (!issue) return;
    // A stand-in font has other widths.
    void document.fonts.ready.then(() => {
      if (sheet.current) setPages(countPages(sheet.current));
    });
  }, [sheet, issue]);
  return pages;
}
