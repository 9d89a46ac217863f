/** Each text is a list with commas. Spaces, hyphens and case in a name don't matter. */
export interface KnownProduct {
  /** Its names, today's and former ones. A name that is listed is never read as a longer form of another. */
  names: string;
  /** What every copy runs or includes, so that a flaw in that is a flaw in this. */
  has?: string;
  /** What only some models or versions have. Another vendor's product starts with that vendor. */
  mayHave?: string;
}

export interface KnownVendor {
  /** A company, with its former names, its brands and the companies that it bought. */
  names: string;
  products?: KnownProduct[];
}

/** Only what can't be worked out from the names themselves. A product that is not here is matched all the same. */
export const KNOWN_VENDORS: KnownVendor[] = [
  {
    names: 'Adobe, Macromedia, Magento',
    products: [
      { names: 'Reader, Acrobat Reader, Reader XI' },
      { names: 'Flash Player, Flash, Shockwave Flash' },
      { names: 'Commerce, Magento, Magento Open Source' },
    ],
  },
  { names: 'Alcatel, Alcatel-Lucent, ALE' },
  {
    names: 'Apache, ASF',
    products: [{ names: 'HTTP Server, httpd, Apache, Web Server' }, { names: 'Log4j, liblog4j' }],
  },
  {
    names: 'Apple',
    products: [
      { names: 'macOS, OS X, Mac OS X' },
      { names: 'MacBook, MacBook Air, iMac, Mac mini, Mac Studio, Mac Pro', has: 'macOS' },
      { names: 'iPhone', has: 'iOS' },
      { names: 'iPad, iPad Air, iPad mini', has: 'iPadOS', mayHave: 'iOS' },
      { names: 'Apple Watch', has: 'watchOS' },
      { names: 'Apple TV', has: 'tvOS' },
      { names: 'Safari', mayHave: 'WebKit' },
    ],
  },
  { names: 'ASUS, ASUSTeK' },
  { names: 'Barracuda' },
  { names: 'BeyondTrust, Bomgar' },
  {
    names: 'Broadcom, VMware, Tanzu, Pivotal, SpringSource, Omnissa, Symantec, Brocade, VeloCloud',
    products: [
      { names: 'vCenter, VCSA' },
      { names: 'ESXi, ESX, vSphere Hypervisor, vSphere ESXi' },
      { names: 'Workstation, Workstation Player, VMware Player' },
      { names: 'vSphere', has: 'ESXi, vCenter' },
      { names: 'Aria Operations, vRealize Operations, vRealize Operations Manager, vROps' },
      { names: 'Aria Operations for Networks, vRealize Network Insight, vRNI' },
      { names: 'Aria Automation, vRealize Automation' },
      { names: 'Identity Manager, vIDM, Workspace ONE Access' },
      { names: 'VMware Tools, Tools, open-vm-tools' },
      { names: 'Spring Framework, spring-core, spring-beans, spring-web, spring-webmvc, spring-webflux' },
      { names: 'Spring Boot', mayHave: 'Spring Framework' },
    ],
  },
  { names: 'Canonical, Ubuntu', products: [{ names: 'Ubuntu, Ubuntu Linux', mayHave: 'Linux Kernel' }] },
  {
    names: 'Check Point',
    products: [{ names: 'Quantum Security Gateway, Security Gateway, Quantum, Quantum Spark, Gaia' }],
  },
  {
    names: 'Cisco, Sourcefire',
    products: [
      { names: 'IOS' },
      { names: 'IOS XE, XE' },
      { names: 'IOS XR, XR' },
      { names: 'Adaptive Security Appliance, ASA, ASAv, Secure Firewall ASA' },
      { names: 'Firepower Threat Defense, FTD, Secure Firewall Threat Defense' },
      { names: 'Firepower, FPR, Secure Firewall', mayHave: 'FTD, ASA' },
      { names: 'AnyConnect, AnyConnect Secure, AnyConnect Secure Mobility, Secure Client' },
      { names: 'Identity Services Engine, ISE' },
      { names: 'Catalyst, C, WS-C, ISR, ASR, CSR, Integrated Services Router', mayHave: 'IOS, IOS XE' },
      { names: 'ASR 9000, NCS', has: 'IOS XR' },
      { names: 'Nexus, N3K, N5K, N7K, N9K, MDS', has: 'NX-OS' },
      { names: 'RV, Small Business RV' },
    ],
  },
  {
    names: 'Citrix, NetScaler, Cloud Software Group',
    products: [
      { names: 'NetScaler ADC, ADC, Application Delivery Controller' },
      { names: 'NetScaler Gateway, Citrix Gateway, Gateway, Access Gateway' },
      { names: 'NetScaler, NetScaler MPX, NetScaler VPX, NetScaler SDX', has: 'ADC, Gateway' },
      { names: 'SD-WAN, NetScaler SD-WAN' },
      { names: 'Workspace, Workspace App, Workspace Application, Receiver' },
      { names: 'ShareFile, Content Collaboration' },
    ],
  },
  { names: 'ConnectWise', products: [{ names: 'ScreenConnect, ConnectWise Control' }] },
  { names: 'Debian', products: [{ names: 'Debian, Debian Linux, GNU/Linux', mayHave: 'Linux Kernel' }] },
  { names: 'Dell, EMC' },
  { names: 'DotNetNuke, DNN' },
  { names: 'Elastic, Elasticsearch', products: [{ names: 'Elasticsearch' }] },
  { names: 'F5', products: [{ names: 'BIG-IP, BIG-IP LTM, BIG-IP APM, BIG-IP ASM, BIG-IP AFM, TMOS' }] },
  { names: 'ForgeRock, Ping Identity', products: [{ names: 'Access Management, OpenAM, PingAM' }] },
  {
    names: 'Fortinet',
    products: [
      { names: 'FortiGate, FortiWiFi, FGT, FG', has: 'FortiOS' },
      { names: 'FortiClient' },
      { names: 'FortiClient EMS, FortiClient Endpoint Management Server' },
    ],
  },
  { names: 'Fortra, HelpSystems, Linoma' },
  {
    names: 'GNU, Free Software Foundation',
    products: [{ names: 'Bash, Bourne-Again Shell' }, { names: 'GNU C Library, glibc, libc' }],
  },
  {
    names: 'Google, Android',
    products: [
      { names: 'Chrome', has: 'Chromium' },
      { names: 'Chromium', mayHave: 'Chrome' },
      { names: 'ChromeOS', mayHave: 'Chromium' },
      { names: 'Pixel', mayHave: 'Android' },
    ],
  },
  { names: 'Hewlett Packard, Hewlett Packard Enterprise, HP, HPE, Aruba' },
  { names: 'Hitachi Vantara, Pentaho' },
  { names: 'IBM, International Business Machines' },
  {
    names: 'Ivanti, Pulse Secure, MobileIron, LANDesk',
    products: [
      { names: 'Connect Secure, Pulse Connect Secure, ICS, PCS, PSA, ISA' },
      { names: 'Pulse Secure, Pulse Secure VPN', mayHave: 'Connect Secure' },
      { names: 'Policy Secure, Pulse Policy Secure' },
      { names: 'Endpoint Manager, EPM, LANDesk Management Suite' },
      { names: 'Endpoint Manager Mobile, EPMM, MobileIron Core' },
      { names: 'MobileIron', has: 'EPMM', mayHave: 'Sentry' },
      { names: 'Cloud Services Appliance, CSA, EPM CSA, Endpoint Manager Cloud Service Appliance' },
    ],
  },
  { names: 'Juniper', products: [{ names: 'Junos OS, Junos' }, { names: 'SRX, EX, MX, QFX', has: 'Junos' }] },
  { names: 'Kiteworks, Accellion', products: [{ names: 'File Transfer Appliance, FTA' }] },
  {
    names: 'Linux, kernel.org',
    products: [{ names: 'Linux Kernel, Kernel, Linux, linux-image, linux-generic, kernel-default' }],
  },
  { names: 'Meta, Facebook, WhatsApp', products: [{ names: 'WhatsApp' }] },
  {
    names: 'Microsoft, MS',
    products: [
      {
        names: 'Windows, Win 7, Win 10, Win 11',
        has: `Win32k, SMBv1, SMBv3, HTTP.sys, HTTP Protocol Stack, DWM, GDI, CSRSS, MSHTML, Task Scheduler,
          DirectX Graphics Kernel, Ancillary Function Driver, Streaming Service, SmartScreen, WinVerifyTrust,
          Enhanced Cryptographic Provider, Update Notification Manager, ATM Font Driver, Graphics Component`,
        mayHave: 'Active Directory, Netlogon, Kerberos, Remote Desktop Services, Hyper-V, XML Core Services',
      },
      {
        names: 'Office, Microsoft 365, 365 Apps, Microsoft 365 Apps, M365, O365',
        has: 'Word, Excel, PowerPoint, Outlook',
        mayHave: 'Publisher, MSCOMCTL',
      },
      { names: 'Word, Office Word' },
      { names: 'Excel, Office Excel' },
      { names: 'PowerPoint, Office PowerPoint' },
      { names: 'Outlook, Office Outlook' },
      { names: 'Edge', mayHave: 'Google Chromium' },
      { names: 'Internet Explorer, IE', mayHave: 'MSHTML' },
      { names: 'Defender, Windows Defender, Defender Antivirus', has: 'Malware Protection Engine' },
      { names: '.NET Framework' },
      { names: '.NET, .NET Core, dotnet, ASP.NET Core, Windows Desktop Runtime', mayHave: '.NET Framework' },
      { names: 'Visual Studio' },
      { names: 'Visual Studio Code, VS Code' },
      { names: 'Skype for Business, Lync' },
    ],
  },
  { names: 'MikroTik, Mikrotikls', products: [{ names: 'RouterBOARD, RB, CCR, hAP, hEX', has: 'RouterOS' }] },
  { names: 'Mozilla' },
  { names: 'NextGen Healthcare, Mirth', products: [{ names: 'Mirth Connect, NextGen Connect, Mirth' }] },
  { names: 'OpenSSL', products: [{ names: 'OpenSSL, libssl' }] },
  { names: 'OpenText, Micro Focus, NetIQ' },
  {
    names: 'Oracle, Sun Microsystems, BEA',
    products: [
      { names: 'Java, Java SE, JRE, JDK, Java Runtime Environment, Java SE Development Kit' },
      { names: 'OpenJDK', mayHave: 'Java' },
      { names: 'VirtualBox, VM VirtualBox' },
      { names: 'E-Business Suite, EBS' },
      { names: 'Business Intelligence, Intelligence Enterprise Edition, OBIEE' },
    ],
  },
  { names: 'Paessler', products: [{ names: 'PRTG, PRTG Network Monitor' }] },
  {
    names: 'Palo Alto',
    products: [
      { names: 'PA, VM-Series, NGFW, Firewall', has: 'PAN-OS' },
      { names: 'Panorama, GlobalProtect', mayHave: 'PAN-OS' },
    ],
  },
  {
    names: 'Progress, Ipswitch, Telerik, Kemp',
    products: [{ names: 'UI for ASP.NET AJAX, ASP.NET AJAX, Web.UI' }],
  },
  {
    names: 'QNAP',
    products: [{ names: 'QTS, QuTS hero, TS, TVS, NAS, Network Attached Storage' }],
  },
  { names: 'RARLAB, win.rar, Alexander Roshal', products: [{ names: 'WinRAR' }] },
  {
    names: 'Red Hat',
    products: [
      { names: 'Enterprise Linux, RHEL', mayHave: 'Linux Kernel, Polkit' },
      { names: 'Polkit, PolicyKit, pkexec' },
      { names: 'JBoss EAP, JBoss Enterprise Application Platform', mayHave: 'JBoss' },
    ],
  },
  { names: 'Ruckus, CommScope' },
  { names: 'SaltStack, Salt', products: [{ names: 'Salt, SaltStack, salt-master, salt-minion' }] },
  { names: 'Samsung', products: [{ names: 'Galaxy', has: 'Mobile Devices', mayHave: 'Android' }] },
  { names: 'Schneider Electric, AVEVA, InduSoft' },
  { names: 'SolarWinds', products: [{ names: 'Network Performance Monitor, NPM, NCM, SAM', has: 'Orion' }] },
  {
    names: 'SonicWall',
    products: [
      { names: 'TZ, NSa, NSsp, NSv, Firewall', has: 'SonicOS' },
      {
        names:
          'SMA 100, SMA 200, SMA 210, SMA 400, SMA 410, SMA 500v, SSLVPN SMA 100, Secure Mobile Access 100',
      },
      { names: 'SMA 1000, SMA 6200, SMA 6210, SMA 7200, SMA 7210, SMA 8200v, Secure Mobile Access 1000' },
      { names: 'SMA, Secure Mobile Access', mayHave: 'SMA 100, SMA 1000' },
    ],
  },
  {
    names: 'Sophos, Astaro, Cyberoam',
    products: [{ names: 'Firewall, Firewall OS, SFOS, XG, XGS, XG Firewall' }, { names: 'SG UTM, UTM, SG' }],
  },
  { names: 'SUSE', products: [{ names: 'Linux Enterprise, SLES', mayHave: 'Linux Kernel' }] },
  {
    names: 'Synacor, Zimbra',
    products: [{ names: 'Zimbra Collaboration Suite, Zimbra Collaboration, Zimbra, ZCS' }],
  },
  { names: 'TeamViewer', products: [{ names: 'TeamViewer, TeamViewer Desktop, TeamViewer Host' }] },
  { names: 'TIBCO, Jaspersoft' },
  { names: 'Trellix, McAfee' },
  { names: 'Trend Micro' },
  { names: 'Ubiquiti, UBNT' },
  { names: 'Veeam', products: [{ names: 'Backup & Replication, VBR' }] },
  { names: 'Veritas, Arctera, Cohesity' },
  { names: 'WatchGuard', products: [{ names: 'Firebox, Fireware, XTM' }] },
  {
    names: 'Zoho, ManageEngine, ZohoCorp',
    products: [{ names: 'Endpoint Central, Desktop Central' }, { names: 'ServiceDesk Plus, SDP' }],
  },
];

/** What inventories give as the vendor of a package that someone else wrote, or when they don't know. */
export const NOT_THE_MAKER: string = `Debian, Ubuntu, Canonical, Red Hat, Fedora, CentOS, Rocky, AlmaLinux, SUSE, openSUSE,
  Alpine, Amazon Linux, Homebrew, Bitnami, Maven, npm, PyPI, Open Source, Unknown, None, N/A, Not available, NOASSERTION`;
