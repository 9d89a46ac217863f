import type { Range } from './api/request.ts';
import { useAddressState } from './use-address-state.ts';

export interface Paging {
  page: number;
  range: Range;
  goTo: (page: number) => void;
}

const PAGE_NUMBER = /^[1-9]\d{0,5}$/;

export function usePaging(rowsPerPage: number, parameter = 'page'): Paging {
  const [parameters, change] = useAddressState();
  const written = parameters.get(parameter) ?? '';
  const page = PAGE_NUMBER.test(written) ? Number(written) : 1;

  return {
    page,
    range: { limit: rowsPerPage, offset: (page - 1) * rowsPerPage },
    goTo: (next) => change({ [parameter]: next > 1 ? String(next) : undefined }),
  };
}
