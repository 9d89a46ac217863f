import { useDocumentTitle } from '@mantine/hooks';
import { useProductName } from './use-session.ts';

export function usePageTitle(title: string): void {
  useDocumentTitle(`${title} · ${useProductName()}`);
}
