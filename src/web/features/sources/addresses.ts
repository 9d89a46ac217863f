export const SOURCES_ADDRESS = '/admin/sources';
export const BACK_TO_SOURCES = { label: 'Back to Sources', to: SOURCES_ADDRESS };

export function sourceAddress(id: string): string {
  return `${SOURCES_ADDRESS}/${encodeURIComponent(id)}`;
}
