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

/** In the tab's storage, which outlasts a reload and the visit to an identity provider. */
const WANTED_PAGE = 'watchfloor-wanted-page';
const NOTICE_SECONDS = 60;

let isLeavingByChoice = false;

/** Whoever logs out is asking for no page. */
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
 * Hands the tab from one user to the next, and leads each to where they should land. No screen may show until it
 * answers true: the last user's screens must have gone, with their data, before any request names the next.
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
      // Requests go on naming the last user, so that their unsent text can't become another's.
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

  // The mark has done its work, and would otherwise be copied and bookmarked with the address.
  const unmarked = hasEntered && link.isSent && link.page !== address ? link.page : undefined;
  useEffect(() => {
    if (unmarked) void navigate(unmarked, { replace: true });
  }, [unmarked, navigate]);

  return isReady;
}

function offer(message: string, label: string, to: string): void {
  showNotice({ message, action: { label, to }, seconds: NOTICE_SECONDS });
}
