// Applies a chosen theme before the first paint. A file, since the content security policy bars inline scripts.
try {
  const chosen = localStorage.getItem('mantine-color-scheme-value');
  if (chosen === 'light' || chosen === 'dark') document.documentElement.dataset.mantineColorScheme = chosen;
} catch {
  // Storage is blocked, so the theme follows the system.
}
