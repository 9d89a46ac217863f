import { MantineProvider } from '@mantine/core';
import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { setNonce } from 'get-nonce';
import type { ReactNode } from 'react';
import { RouterProvider } from 'react-router/dom';
import { hasStatus } from '#web/lib/api/request.ts';
import { sessionQuery } from '#web/lib/session.ts';
import { router } from './router.tsx';
import { theme, themeVariables } from './theme.ts';

// The content security policy admits only those <style> elements that carry this response's nonce.
const styleNonce = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce ?? '';
setNonce(styleNonce);

const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    // An admin may just have changed this user's role, or begun to require a second factor.
    onError: (error, { queryKey }) => {
      if (hasStatus(error, 403) && queryKey[0] !== sessionQuery.queryKey[0])
        void queryClient.invalidateQueries(sessionQuery);
    },
  }),
  // On an air-gapped network the browser may call itself offline while the server is within reach.
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

export function App(): ReactNode {
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={themeVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => styleNonce}
    >
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  );
}
