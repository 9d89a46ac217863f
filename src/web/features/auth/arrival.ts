import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { SessionReply } from '#shared/api/session.ts';
import { readLink } from '#shared/sent-links.ts';
import { cut } from '#shared/text.ts';
import { actAs } from '#web/lib/api/request.ts';
import { forgetInterruptedTyping, hasInterruptedTyping } from '#web/lib/forms/unsaved.ts';
import { recoveryAddress, resumeUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import { showNotice } from '#web/ui/notice.tsx';
import { forgetData } from './session.ts';

/** The page that a visitor asked for, or that `userId` was on when their sign-in ended. */
interface WantedPage {
  page: string;
  isSent: boolean;
  userId?: string;
}

/** A key in sessionStorage, which survives a reload and the redirect to an identity provider. */
const WANTED_PAGE = 'watchfloor-wanted-page';
const NOTICE_SECONDS = 60;

let isLeavingByChoice = false;

/** After Log Out, the current page is not remembered for the next sign-in. */
export function leaveByChoice(): void {
  isLeavingByChoice = true;
}

function wantedPage(): WantedPage | null {
  return JSON.parse(sessionStorage.getItem(WANTED_PAGE) ?? 'null');
}

export function landingPage(): string {
  const wanted = wantedPage();
  return wanted?.isSent ? wanted.page : '/';
}

/**
 * Clears the tab when the user changes, and opens the page that the new user wanted. Render no screen until it
 * returns true: the previous user's screens and data must be gone before a request is sent as the new one.
 */
export function useArrival(session: SessionReply | undefined): boolean {
  const queryClient = useQueryClient();
  const navigate = useNavigate();
  const { pathname, search, hash } = useLocation();
  const address = pathname + search + hash;
  const link = readLink(address);
  const [holder, setHolder] = useState<{ id: string; unsentAt: string | undefined }>();
  const user = session?.user;
  // Null for a visitor, and undefined until that is known.
  const userId = user === null ? null : user?.id;

  const handOver = useEffectEvent(() => {
    const wasByChoice = isLeavingByChoice;
    isLeavingByChoice = false;
    forgetData(queryClient);
    if (!user) {
      // Requests still carry the previous user's id, so their unsent text can't be stored as someone else's.
      const wanted: WantedPage = holder ? { page: link.page, isSent: false, userId: holder.id } : link;
      if (wasByChoice) forgetInterruptedTyping(holder?.id);
      else sessionStorage.setItem(WANTED_PAGE, JSON.stringify(wanted));
      return;
    }
    if (holder && holder.id !== user.id) {
      void navigate('/', { replace: true });
      const message = `${user.email} has signed in from another tab, and so in this one too.`;
      showNotice({ message, seconds: NOTICE_SECONDS });
    }
    actAs(user.id);
    const unsent = resumeUnsavedTexts(user.id).at(-1);
    setHolder({ id: user.id, unsentAt: unsent && recoveryAddress(unsent) });
  });
  useEffect(() => {
    if (userId !== undefined) handOver();
  }, [userId]);

  const isReady = holder !== undefined && holder.id === userId;
  const hasEntered = isReady && !session?.mustEnrol;

  const land = useEffectEvent(() => {
    const wanted = wantedPage();
    sessionStorage.removeItem(WANTED_PAGE);
    if (holder?.unsentAt) offer('What you were writing has been kept.', 'Continue writing', holder.unsentAt);
    if (hasInterruptedTyping(holder?.id)) {
      const message = 'What you were typing has been kept. Open the same form again to go on with it.';
      showNotice({ message, seconds: NOTICE_SECONDS });
    }
    if (!wanted || wanted.page === '/' || pathname !== '/') return;
    if (wanted.isSent) {
      void navigate(wanted.page, { replace: true });
    } else if ((wanted.userId ?? userId) === userId && !holder?.unsentAt) {
      const message = `You ${wanted.userId ? 'were on' : 'asked for'} ${cut(wanted.page, 60)}`;
      offer(message, 'Open that page', wanted.page);
    }
  });
  useEffect(() => {
    if (hasEntered) land();
  }, [hasEntered]);

  // Removes the mark that links in messages carry, so that it is not copied or bookmarked.
  const unmarked = hasEntered && link.isSent && link.page !== address ? link.page : undefined;
  useEffect(() => {
    if (unmarked) void navigate(unmarked, { replace: true });
  }, [unmarked, navigate]);

  return isReady;
}

function offer(message: string, label: string, to: string): void {
  showNotice({ message, action: { label, to }, seconds: NOTICE_SECONDS });
}
