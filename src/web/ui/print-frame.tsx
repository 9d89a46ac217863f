import './print-frame.css';
import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { type ReactNode, useEffect } from 'react';
import { TLP_COLOURS, type Tlp } from '#shared/tlp.ts';
import { usePortal, useProductName } from '#web/lib/session.ts';

interface PrintFrameProps {
  /** What sort of document it is, for the top of each page. */
  label: string;
  tlp: Tlp;
  children: ReactNode;
}

/**
 * On paper, a screen with this shows only its heading and these children, less any with `data-screen-only`.
 * Every page gets the marking, the confidentiality line and its number.
 */
export function PrintFrame({ label, tlp, children }: PrintFrameProps): ReactNode {
  const productName = useProductName();
  const isDemo = usePortal().data?.demo;

  // A page's margins inherit from the root element, which spares a style sheet made at run time.
  useEffect(() => {
    const { style } = document.documentElement;
    const heading = [productName, label, isDemo && 'Invented example'].filter(Boolean).join(' · ');
    const properties = Object.entries({
      '--wf-print-heading': `"${CSS.escape(heading)}"`,
      '--wf-print-marking': `"TLP:${tlp}"`,
      '--wf-print-marking-colour': TLP_COLOURS[tlp],
    });
    // A frame in a dialog gives the page behind it its own marking back.
    const earlier = properties.map(([name]) => [name, style.getPropertyValue(name)] as const);
    for (const [name, value] of properties) style.setProperty(name, value);
    return () => {
      for (const [name, value] of earlier) style.setProperty(name, value);
    };
  }, [productName, label, tlp, isDemo]);

  return <div className="print-frame">{children}</div>;
}

export function PrintButton(): ReactNode {
  return (
    <Button
      variant="default"
      leftSection={<IconPrinter size={16} aria-hidden />}
      onClick={() => window.print()}
    >
      Print
    </Button>
  );
}
